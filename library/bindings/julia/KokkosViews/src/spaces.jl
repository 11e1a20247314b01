# Memory spaces and layouts. As in C++ they are types, and every one exists in every build.

public MemorySpace
public default_memory_space, shared_space, pinned_space, enabled, host_accessible, Layout

"The parameter is the space's number in the C interface."
abstract type MemorySpace{Number} end

struct HostSpace <: MemorySpace{1} end

for device in memory_space_names(), (index, name) in enumerate(device)
    @eval struct $name <: MemorySpace{$(index + 1)} end
    eval(Expr(:public, name))
end

number(::Type{<:MemorySpace{Number}}) where {Number} = Int32(Number)::Int32

# Nothing if this build has no such space.
function memory_space_numbered(space::Integer)::Union{DataType,Nothing}
    name = @c kokkos_memory_space_name(space::Int32)::Cstring
    return name == C_NULL ? nothing : getglobal(@__MODULE__, Symbol(unsafe_string(name), :Space))
end

"The memory space of the default execution space, where a View goes unless it is given another."
default_memory_space()::DataType = memory_space_numbered(0)

"Memory that migrates between the host and the device, or `HostSpace` if there is no device."
shared_space()::DataType = memory_space_numbered(3)

"Host memory that the device reaches too, or `HostSpace` if there is no device."
pinned_space()::DataType = memory_space_numbered(4)

"Whether the loaded Kokkos has this memory space or execution space."
enabled(space::Type{<:MemorySpace})::Bool = memory_space_numbered(number(space)) === space

"Whether Julia can index a View in this memory space."
host_accessible(space::Type{<:MemorySpace})::Bool = !(space <: MemorySpace{2})

function enabled_number(@nospecialize(space::Type))::Int32
    enabled(space) && return number(space)
    throw(ArgumentError(
        "This Kokkos is built for $(nameof(default_execution_space())), and has no " *
        "$(nameof(space)). Use the default space, or load a build for another back end."))
end

"The parameter is the layout's number in the C interface."
abstract type Layout{Number} end

"The first index is contiguous, as in an `Array`. It is the default on a device."
struct LayoutLeft <: Layout{1} end

"The last index is contiguous, as in C. It is the default on the host."
struct LayoutRight <: Layout{2} end

"Each index has a stride of its own."
struct LayoutStride <: Layout{3} end

const LAYOUTS = DataType[LayoutLeft, LayoutRight, LayoutStride]

number(::Type{<:Layout{Number}}) where {Number} = Int32(Number)::Int32
