# A hash table of fixed capacity that the threads of a loop insert into. It probes linearly, and
# always has an empty slot, at which a search ends.

public capacity, failed_insert, rehash!

# A slot is BUSY while one thread reads or writes its value, and the others wait.
const EMPTY, BUSY, FULL = 0x00, 0x01, 0x02

"""
    UnorderedMap{K,V}(label, capacity; space)

A dictionary of plain data with room for `capacity` entries, which only `rehash!` changes. Keys are
compared with `isequal`. The threads of a loop may look up, `insert!`, assign and `delete!` at the
same time.
"""
mutable struct UnorderedMap{K,V,S<:MemorySpace} <: AbstractDict{K,V}
    states::Storage{UInt8,S}
    keys::Storage{K,S}
    values::Storage{V,S}
    capacity::Int
    @atomic count::Int
    @atomic failed::Bool
    @atomic users::Int  # the look-ups and insertions in progress
    @atomic deleting::Bool
end

function UnorderedMap{K,V}(
    label::AbstractString, capacity::Integer; space::Type{S}=default_memory_space()
)::UnorderedMap{K,V,S} where {K,V,S<:MemorySpace}
    room = checked_size("The capacity of an UnorderedMap", capacity)
    slots = nextpow(2, room + room ÷ 2 + 1)
    return UnorderedMap{K,V,S}(
        new_storage(UInt8, S, label, slots), new_storage(K, S, label * "_keys", slots),
        new_storage(V, S, label * "_values", slots), room, 0, false, 0, false)
end

storage(map::UnorderedMap)::View = map.states
Base.length(map::UnorderedMap)::Int = @atomic map.count
capacity(map::UnorderedMap)::Int = map.capacity

"Whether an insertion has found the map full since the last `rehash!` or `empty!`."
failed_insert(map::UnorderedMap)::Bool = @atomic map.failed

home_slot(map::UnorderedMap, key::Any)::Int = hash(key) % Int & (length(map.states) - 1) + 1
next_slot(map::UnorderedMap, slot::Int)::Int = slot & (length(map.states) - 1) + 1

# A deletion moves entries, so it runs alone. Look-ups and insertions run together.
function between_deletions(work::Work, map::UnorderedMap)::Any where {Work}
    while true
        @atomic map.users += 1
        (@atomic map.deleting) || break
        @atomic map.users -= 1
        wait_until(() -> !(@atomic map.deleting))
    end
    try
        return work()
    finally
        @atomic map.users -= 1
    end
end

function alone(work::Work, map::UnorderedMap)::Any where {Work}
    wait_until(() -> !(@atomicswap map.deleting = true))
    try
        wait_until(() -> (@atomic map.users) == 0)
        return work()
    finally
        @atomic map.deleting = false
    end
end

function wait_until(done::Done)::Nothing where {Done}
    while !done()
        GC.safepoint()  # the other thread may be waiting to collect garbage
    end
    return nothing
end

function settled_state(map::UnorderedMap, slot::Int)::UInt8
    while true
        state = @atomic map.states[slot]
        state == BUSY || return state
        GC.safepoint()  # the writer may be waiting to collect garbage
    end
end

# Makes the slot BUSY if it is in `state`, and says whether it was.
function claim!(map::UnorderedMap, slot::Int, state::UInt8)::Bool
    busy_if(old::UInt8, expected::UInt8)::UInt8 = old == expected ? BUSY : old
    return first(@atomic busy_if(map.states[slot], state)) == state
end

# The key's slot and true, or else the empty slot where it would go and false.
function search(map::UnorderedMap, key::Any)::Tuple{Int,Bool}
    slot = home_slot(map, key)
    while settled_state(map, slot) == FULL
        isequal(map.keys[slot], key) && return slot, true
        slot = next_slot(map, slot)
    end
    return slot, false
end

function Base.get(map::UnorderedMap, key::Any, default::Any)::Any
    return between_deletions(map) do
        slot, found = search(map, key)
        found || return default
        wait_until(() -> claim!(map, slot, FULL))
        value = map.values[slot]
        @atomic map.states[slot] = FULL
        return value
    end
end

function Base.iterate(map::UnorderedMap, start::Int=1)::Union{Tuple{Pair,Int},Nothing}
    for slot in start:length(map.states)
        map.states[slot] == FULL && return (map.keys[slot] => map.values[slot]), slot + 1
    end
    return nothing
end

"""
    insert!(map::UnorderedMap, key, value; op) -> :inserted, :existing or :failed

A key that exists keeps its value, or with `op` gets `op(old, value)`, one thread at a time; `op`
must not use the map. A new key fails if the map is full, which `failed_insert` then reports:
`rehash!`, and insert it again.
"""
function Base.insert!(
    map::UnorderedMap{K,V}, key::Any, value::Any; op::Op=nothing
)::Symbol where {K,V,Op}
    new_key, new_value = convert(K, key), convert(V, value)
    isequal(new_key, key) || throw(ArgumentError("$(repr(key)) is not a key of type $K."))
    return between_deletions(() -> put_entry!(map, new_key, new_value, op), map)
end

function put_entry!(map::UnorderedMap{K,V}, key::K, value::V, op::Op)::Symbol where {K,V,Op}
    while true
        slot, found = search(map, key)
        found && isnothing(op) && return :existing
        claim!(map, slot, found ? FULL : EMPTY) || continue
        found || return fill_slot!(map, slot, key, value)
        try
            map.values[slot] = op(map.values[slot], value)
        finally
            @atomic map.states[slot] = FULL
        end
        return :existing
    end
end

function fill_slot!(map::UnorderedMap{K,V}, slot::Int, key::K, value::V)::Symbol where {K,V}
    one_more(count::Int, limit::Int)::Int = min(count + 1, limit)
    if first(@atomic one_more(map.count, map.capacity)) == map.capacity
        @atomic map.failed = true
        @atomic map.states[slot] = EMPTY
        return :failed
    end
    map.keys[slot], map.values[slot] = key, value
    @atomic map.states[slot] = FULL
    return :inserted
end

function Base.setindex!(map::UnorderedMap, value::Any, key::Any)::UnorderedMap
    insert!(map, key, value; op=(_, new) -> new) === :failed && throw(ArgumentError(
        "The UnorderedMap \"$(label(map))\" is full, with $(map.capacity) entries. " *
        "Make room with KokkosViews.rehash!(map, capacity)."))
    return map
end

function Base.delete!(map::UnorderedMap, key::Any)::UnorderedMap
    pop!(map, key, nothing)
    return map
end

function Base.pop!(map::UnorderedMap, key::Any, default::Any...)::Any
    return alone(map) do
        slot, found = search(map, key)
        found || return isempty(default) ? throw(KeyError(key)) : only(default)
        value = map.values[slot]
        empty_slot!(map, slot)
        return value
    end
end

# Later entries move back into the hole if a search for them would otherwise end there.
function empty_slot!(map::UnorderedMap, hole::Int)::Nothing
    slots, slot = length(map.states), next_slot(map, hole)
    while map.states[slot] == FULL
        if mod(slot - home_slot(map, map.keys[slot]), slots) >= mod(slot - hole, slots)
            map.keys[hole], map.values[hole] = map.keys[slot], map.values[slot]
            hole = slot
        end
        slot = next_slot(map, slot)
    end
    map.states[hole] = EMPTY
    @atomic map.count -= 1
    return nothing
end

function Base.empty!(map::UnorderedMap)::UnorderedMap
    fill!(map.states, EMPTY)
    @atomic map.count = 0
    @atomic map.failed = false
    return map
end

"""
    rehash!(map, capacity)

Makes room for `capacity` entries or for those there are, whichever is more, and clears
`failed_insert`. It works in any memory space, outside loops. If it throws, the map is as it was.
"""
function rehash!(map::UnorderedMap{K,V}, capacity::Integer)::UnorderedMap where {K,V}
    room = max(checked_size("The capacity of an UnorderedMap", capacity), length(map))
    table = UnorderedMap{K,V}(label(map), room; space=HostSpace)
    for (key, value) in create_mirror_view_and_copy(map)
        insert!(table, key, value)
    end
    return deep_copy(map, table)
end

create_mirror(map::UnorderedMap{K,V}; space::Type{<:MemorySpace}=HostSpace) where {K,V} =
    UnorderedMap{K,V}(label(map) * "_mirror", map.capacity; space)::UnorderedMap{K,V}

# `to` takes the capacity too, so that a mirror can be copied back after a rehash!.
function deep_copy(to::UnorderedMap{K,V,S}, from::UnorderedMap{K,V})::UnorderedMap where {K,V,S}
    if to.capacity != from.capacity
        table = UnorderedMap{K,V}(label(to), from.capacity; space=S)
        to.states, to.keys, to.values = table.states, table.keys, table.values
        to.capacity = from.capacity
    end
    foreach(deep_copy, (to.states, to.keys, to.values), (from.states, from.keys, from.values))
    @atomic to.count = length(from)
    @atomic to.failed = failed_insert(from)
    return to
end
