# Works with the garbage collector, which sees a View as a few words whatever memory it holds.

const LIVE_VIEWS = WeakRef[]
const LIVE_VIEWS_LOCK = ReentrantLock()
const NEXT_SWEEP = Ref(1024)

Base.@nospecializeinfer function remember(@nospecialize(view::View))::Nothing
    finalizer(free!, view)
    @lock LIVE_VIEWS_LOCK begin
        if length(LIVE_VIEWS) >= NEXT_SWEEP[]
            filter!(reference -> !isnothing(reference.value), LIVE_VIEWS)
            NEXT_SWEEP[] = 2 * length(LIVE_VIEWS) + 1024
        end
        push!(LIVE_VIEWS, WeakRef(view))
    end
    return nothing
end

# A Julia array whose memory Kokkos uses. A C++ View may outlive every Julia View of it, so the loan
# has a handle of its own through which to count the others.
mutable struct Loan
    const array::Any
    const handle::ViewHandle

    Loan(@nospecialize(array::Any), handle::ViewHandle) =
        finalizer(end_loan, new(array, handle))::Loan
end

function end_loan(loan::Loan)::Nothing
    users = Ref{Cint}(0)  # it stays 0 once Kokkos has ended
    @c kokkos_view_use_count(loan.handle::ViewHandle, users::Ref{Cint})::Cint
    if users[] > 1
        finalizer(end_loan, loan)  # keeps the array until the next collection
    else
        @c kokkos_view_release(loan.handle::ViewHandle)::Cint
    end
    return nothing
end

# Kokkos frees all memory when it ends, so no View may go on pointing there.
function free_all_views()::Nothing
    @lock LIVE_VIEWS_LOCK begin
        for reference in LIVE_VIEWS
            view = reference.value
            isnothing(view) || free!(view)
        end
        empty!(LIVE_VIEWS)
    end
    return nothing
end

"""
    check(call::Function)

Checks the status that `call()` returns. If memory has run out, it collects garbage and calls again.
"""
function check(@nospecialize(call::Function))::Nothing
    status = call()::Integer
    for full in (false, true)
        status == OUT_OF_MEMORY || break
        GC.gc(full)
        status = call()::Integer
    end
    return check(status)
end

# Calls a C function that makes a handle.
function new_handle(@nospecialize(call::Function))::ViewHandle
    handle = Ref{ViewHandle}()
    check(() -> call(handle))
    return handle[]
end

# The system promises more host memory than it has, and ends a process that takes too much instead
# of refusing. So these bytes are counted. Filling this many takes longer than a collection does.
const BYTES_BETWEEN_COLLECTIONS = 1 << 29
const UNCOLLECTED_BYTES = Base.Threads.Atomic{Int}(0)
const COLLECTIONS = Base.Threads.Atomic{Int}(0)

Base.@nospecializeinfer function note_allocation(@nospecialize(view::View))::Nothing
    host_accessible(view) || return nothing
    array = GC.@preserve view describe(view.handle)
    bytes = prod(r -> array.extents[r], 1:array.rank; init=Int(array.element_bytes))
    if Base.Threads.atomic_add!(UNCOLLECTED_BYTES, bytes) + bytes > BYTES_BETWEEN_COLLECTIONS
        UNCOLLECTED_BYTES[] = 0
        # Only a full collection, which is slow, finds Views that were in use during earlier ones.
        GC.gc(Base.Threads.atomic_add!(COLLECTIONS, 1) % 8 == 7)
    end
    return nothing
end
