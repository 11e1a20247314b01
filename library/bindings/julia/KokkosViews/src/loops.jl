# parallel_for and parallel_reduce of Julia functions, on the threads of a host instance. Kokkos
# calls back once for each part of the loop, and the loop over a part is compiled with the function.

public thread_number

struct Box
    first::PerDimension
    stop::PerDimension
end

struct CReducer
    bytes::Csize_t
    identity::Ptr{Cvoid}
    join::Ptr{Cvoid}
end

mutable struct Loop
    const run::Function
    const join::Union{Function,Nothing}
    @atomic failure::Union{Some{Any},Nothing}
    const threads::Base.Lockable{Vector{Int},Base.Threads.SpinLock}  # those that are in a part

    Loop(run::Function, join::Union{Function,Nothing}) =
        new(run, join, nothing, Base.Lockable(Int[], Base.Threads.SpinLock()))::Loop
end

# An exception must not unwind through C++, so it waits in the Loop for the caller.
function attempt(work::Function, loop::Loop)::Cint
    try
        work()
        return 0
    catch exception
        @atomicreplace loop.failure nothing => Some{Any}(exception)
        return 1
    end
end

# A thread that waits for a timer or for output relies on whichever thread runs Julia's event loop.
# One that returns to Kokkos leaves that loop for good, so it wakes another to take it over.
function run_part(loop::Loop, part::Ptr{Box}, partial::Ptr{Cvoid})::Cint
    own = Base.Threads.threadid()
    @lock loop.threads push!(loop.threads[], own)
    status = attempt(() -> loop.run(unsafe_load(part), partial), loop)
    @lock loop.threads begin
        others = filter!(!=(own), loop.threads[])
        isempty(others) || @ccall jl_wakeup_thread((last(others) - 1)::Int16)::Cvoid
    end
    return status
end

function join_parts(loop::Loop, into::Ptr{Cvoid}, from::Ptr{Cvoid})::Nothing
    attempt(() -> loop.join(into, from), loop)
    return nothing
end

body_callback()::Ptr{Cvoid} = @cfunction(run_part, Cint, (Ref{Loop}, Ptr{Box}, Ptr{Cvoid}))
join_callback()::Ptr{Cvoid} = @cfunction(join_parts, Cvoid, (Ref{Loop}, Ptr{Cvoid}, Ptr{Cvoid}))

function launch(call::Function, loop::Loop)::Nothing
    # The task must stay on this thread even if the function yields, since Kokkos holds a lock on
    # it. In a threaded region, as under Threads.@threads, any thread may do input and output.
    task = current_task()
    was_sticky, task.sticky = task.sticky, true
    @ccall jl_enter_threaded_region()::Cvoid
    status = try
        call()
    finally
        @ccall jl_exit_threaded_region()::Cvoid
        task.sticky = was_sticky
    end
    failure = @atomic loop.failure
    isnothing(failure) || throw(something(failure))
    return check(status)
end

const Indices = Union{Integer,AbstractUnitRange{<:Integer}}
const Order = Union{Type{LayoutLeft},Type{LayoutRight}}

# Between the order of the function's indices and that from the fastest to the slowest.
by_speed(::Type{LayoutLeft}, values::Tuple)::Tuple = values
by_speed(::Type{LayoutRight}, values::Tuple)::Tuple = reverse(values)

function Box(order::Order, indices::Tuple{Vararg{Indices}})::Box
    ranges = map(given -> given isa Integer ? (1:given) : given, by_speed(order, indices))
    return Box(per_dimension(Int[map(first, ranges)...]),
               per_dimension(Int[map(range -> first(range) + length(range), ranges)...]))
end

points(box::Box, ::Val{N}) where {N} =
    CartesianIndices(ntuple(d -> box.first[d]:(box.stop[d] - 1), Val(N)))::CartesianIndices{N}

function for_part(f::F, ::Type{L}, part::CartesianIndices)::Nothing where {F,L}
    row, outer... = part.indices
    for rest in CartesianIndices(outer), i in row
        @inline f(by_speed(L, (i, Tuple(rest)...))...)
    end
    return nothing
end

function fold_part(f::F, op::Op, total::T, ::Type{L}, part::CartesianIndices)::T where {F,Op,T,L}
    @simd for point in part
        total = convert(T, op(total, @inline f(by_speed(L, Tuple(point))...)))
    end
    return total
end

"""
    parallel_for(f, label, indices...; on, order = LayoutRight)

Calls `f(i, j, ...)` for each point, on the threads of the host instance `on`. Each dimension takes
a range, or a count that stands for `1:count`. `order` says which index varies fastest. An exception
from `f` is thrown here, once the threads have stopped.
"""
function parallel_for(
    f::F, label::AbstractString, indices::Vararg{Indices,N};
    on::Queue=nothing, order::Order=LayoutRight,
)::Nothing where {F,N}
    run(part::Box, ::Ptr{Cvoid})::Nothing = for_part(f, order, points(part, Val(N)))
    loop = Loop(run, nothing)
    return launch(loop) do
        @c kokkos_parallel_for(on::InstanceHandle, label::Cstring, N::Cint,
            Box(order, indices)::Ref{Box}, body_callback()::Ptr{Cvoid}, loop::Ref{Loop})::Cint
    end
end

"""
    parallel_reduce(f, label, indices...; init, op = +, on, order = LayoutRight)

As `parallel_for`, and joins the values of `f` with `op`, which must be associative and commutative.
`init` is the identity of `op`. Its type, which must be plain data, is that of the result.
"""
function parallel_reduce(
    f::F, label::AbstractString, indices::Vararg{Indices,N};
    init::T, op::Op=+, on::Queue=nothing, order::Order=LayoutRight,
)::T where {F,N,T,Op}
    isbitstype(T) || throw(ArgumentError("`init` must be plain data, which a $T is not."))
    value(slot::Ptr{Cvoid})::T = unsafe_load(Ptr{T}(slot))
    run(part::Box, slot::Ptr{Cvoid})::Ptr{T} =
        unsafe_store!(Ptr{T}(slot), fold_part(f, op, value(slot), order, points(part, Val(N))))
    join(into::Ptr{Cvoid}, from::Ptr{Cvoid})::Ptr{T} =
        unsafe_store!(Ptr{T}(into), op(value(into), value(from)))

    loop = Loop(run, join)
    identity, result = Ref{T}(init), Ref{T}(init)
    GC.@preserve identity launch(loop) do
        reducer = CReducer(sizeof(T), pointer_from_objref(identity), join_callback())
        @c kokkos_parallel_reduce(on::InstanceHandle, label::Cstring, N::Cint,
            Box(order, indices)::Ref{Box}, body_callback()::Ptr{Cvoid}, loop::Ref{Loop},
            reducer::Ref{CReducer}, result::Ptr{Cvoid})::Cint
    end
    return result[]
end

"In the function of a loop, which of the instance's threads this is, from 1."
thread_number()::Int = 1 + @c kokkos_thread_number()::Cint
