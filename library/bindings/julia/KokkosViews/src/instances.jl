# Execution spaces. A value of one of these types is an instance, and `OpenMP()` the default one.

public ExecutionSpace
public DefaultExecutionSpace, DefaultHostExecutionSpace
public default_execution_space, default_host_execution_space
public concurrency, partition_space, stream, on_stream, wait_for_stream

mutable struct Instance
    const handle::InstanceHandle

    Instance(handle::InstanceHandle) = finalizer(release, new(handle))::Instance
end

release(instance::Instance)::Cint =
    @c kokkos_instance_release(instance.handle::InstanceHandle)::Cint

"The parameter is the space's number in the C interface."
abstract type ExecutionSpace{Number} end

for (index, name) in enumerate(execution_space_names())
    @eval struct $name <: ExecutionSpace{$(index + 1)}
        instance::Instance
    end
    eval(Expr(:public, name))
end

number(::Type{<:ExecutionSpace{Number}}) where {Number} = Int32(Number)::Int32

function (::Type{Space})()::Space where {Space<:ExecutionSpace}
    handle = Ref{InstanceHandle}()
    check(@c kokkos_instance_default(number(Space)::Int32, handle::Ref{InstanceHandle})::Cint)
    return Space(Instance(handle[]))
end

"Where work is queued. With `nothing`, it comes after all earlier work and has finished on return."
const Queue = Union{ExecutionSpace,Nothing}

Base.cconvert(::Type{InstanceHandle}, space::ExecutionSpace)::Instance = space.instance
Base.cconvert(::Type{InstanceHandle}, ::Nothing)::InstanceHandle = C_NULL
Base.unsafe_convert(::Type{InstanceHandle}, instance::Instance)::InstanceHandle = instance.handle

Base.show(io::IO, space::ExecutionSpace)::Nothing = print(io, nameof(typeof(space)), " instance")

function execution_space_numbered(space::Integer)::Union{DataType,Nothing}
    name = @c kokkos_execution_space_name(space::Int32)::Cstring
    return name == C_NULL ? nothing : getglobal(@__MODULE__, Symbol(unsafe_string(name)))
end

default_execution_space()::DataType = execution_space_numbered(0)
default_host_execution_space()::DataType = execution_space_numbered(1)
enabled(space::Type{<:ExecutionSpace})::Bool = !isnothing(execution_space_numbered(number(space)))

DefaultExecutionSpace()::ExecutionSpace = default_execution_space()()
DefaultHostExecutionSpace()::ExecutionSpace = default_host_execution_space()()

"""
    fence([label])
    fence(instance, [label])

Waits for all work, or for that on one instance.
"""
fence(label::AbstractString="KokkosViews.fence")::Nothing =
    check(@c kokkos_fence(label::Cstring)::Cint)

fence(space::ExecutionSpace, label::AbstractString="KokkosViews.fence")::Nothing =
    check(@c kokkos_instance_fence(space::InstanceHandle, label::Cstring)::Cint)

"How many threads the instance can run at once."
function concurrency(space::ExecutionSpace)::Int
    threads = Ref{Cint}()
    check(@c kokkos_instance_concurrency(space::InstanceHandle, threads::Ref{Cint})::Cint)
    return threads[]
end

"Independent instances that share the hardware of `whole` according to `weights`."
function partition_space(
    whole::Space, weights::Real...
)::Vector{Space} where {Space<:ExecutionSpace}
    parts = Vector{InstanceHandle}(undef, length(weights))
    check(@c kokkos_instance_partition(whole::InstanceHandle, length(weights)::Cint,
        Float64[weights...]::Ptr{Float64}, parts::Ptr{InstanceHandle})::Cint)
    return [Space(Instance(handle)) for handle in parts]
end

"The instance's `cudaStream_t`, `hipStream_t` or `sycl::queue*`, or `C_NULL` if it is not a GPU's."
function stream(space::ExecutionSpace)::Ptr{Cvoid}
    result = Ref{Ptr{Cvoid}}()
    check(@c kokkos_instance_stream(space::InstanceHandle, result::Ref{Ptr{Cvoid}})::Cint)
    return result[]
end

"A GPU instance on another library's stream, which must outlive it."
function on_stream(stream::Ptr)::ExecutionSpace
    handle = Ref{InstanceHandle}()
    check(@c kokkos_instance_from_stream(stream::Ptr{Cvoid}, handle::Ref{InstanceHandle})::Cint)
    return default_execution_space()(Instance(handle[]))
end

"Has the instance's later work wait for what is now queued on another library's stream."
wait_for_stream(space::ExecutionSpace, stream::Ptr)::Nothing =
    check(@c kokkos_instance_wait_for_stream(space::InstanceHandle, stream::Ptr{Cvoid})::Cint)
