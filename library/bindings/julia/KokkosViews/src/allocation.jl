# New Views: allocated, or around memory that exists.

allocation_options(initialize::Bool, pad::Bool)::UInt32 =
    (initialize ? UInt32(0) : WITHOUT_INITIALIZING) | (pad ? ALLOW_PADDING : UInt32(0))

Base.@nospecializeinfer function request(
    @nospecialize(T::Type), data::Ptr{Cvoid}, size::Vector{Int}, strides::Vector{Int},
    @nospecialize(space::Type), @nospecialize(layout::Union{Type,Nothing}), traits::MemoryTraits,
)::Descriptor
    isnothing(layout) && !isempty(strides) && (layout = LayoutStride)
    length(strides) == (layout === LayoutStride ? length(size) : 0) || throw(ArgumentError(
        "LayoutStride needs `strides` with one for each dimension, and no other layout takes any."))
    return Descriptor(
        data, type_number(T), Base.aligned_sizeof(T), enabled_number(space),
        isnothing(layout) ? 0 : number(layout), ReadOnly in traits, length(size),
        per_dimension(size), per_dimension(strides))
end

Base.@nospecializeinfer function allocate(
    @nospecialize(T::Type), label::String, wanted::Descriptor, options::UInt32,
    traits::MemoryTraits, @nospecialize(on::Queue),
)::View
    Unmanaged in traits &&
        throw(ArgumentError("An Unmanaged View cannot allocate. Make it from another View."))
    handle = new_handle() do result::Ref{ViewHandle}
        @c kokkos_view_allocate(on::InstanceHandle, label::Cstring, wanted::Ref{Descriptor},
            options::UInt32, result::Ref{ViewHandle})::Cint
    end
    view = adopt(handle, T, traits, nothing)
    note_allocation(view)
    return view
end

"""
    View{T}(label, size...; space, layout, strides, traits, initialize = true, pad = false, on)

An array of zeros in a memory space. `space` and `layout` default to those of a C++ View. The other
keywords are those of `view_alloc`: `initialize = false` leaves the memory as it is, `pad` starts
each row on a cache line, and `on` is the instance on which it is zeroed.
"""
function View{T}(
    label::AbstractString, size::Tuple{Vararg{Integer,N}};
    space::Type{<:MemorySpace}=default_memory_space(),
    layout::Union{Type{<:Layout},Nothing}=nothing,
    strides::Dims=(),
    traits::MemoryTraits=NoTraits,
    initialize::Bool=true,
    pad::Bool=false,
    on::Queue=nothing,
)::View{T,N} where {T,N}
    @nospecialize space layout on
    wanted = request(T, C_NULL, Int[size...], Int[strides...], space, layout, traits)
    return allocate(T, String(label), wanted, allocation_options(initialize, pad), traits, on)
end

View{T}(label::AbstractString, size::Integer...; options...) where {T} =
    View{T}(label, size; options...)::View{T}

function wrap_handle(label::AbstractString, wanted::Descriptor, release::Ptr=C_NULL)::ViewHandle
    return new_handle() do result::Ref{ViewHandle}
        @c kokkos_view_wrap(label::Cstring, wanted::Ref{Descriptor}, release::Ptr{Cvoid},
            C_NULL::Ptr{Cvoid}, result::Ref{ViewHandle})::Cint
    end
end

function share_handle(view::Union{View,ViewHandle}, limits::UInt32)::ViewHandle
    return new_handle() do result::Ref{ViewHandle}
        @c kokkos_view_share(view::ViewHandle, limits::UInt32, result::Ref{ViewHandle})::Cint
    end
end

"""
    unsafe_wrap(View, pointer, size; space = HostSpace, layout, strides, label, traits)

An `Unmanaged` View of memory that the caller keeps alive.
"""
function Base.unsafe_wrap(
    ::Type{View}, data::Ptr{T}, size::Dims{N};
    space::Type{<:MemorySpace}=HostSpace,
    layout::Union{Type{<:Layout},Nothing}=nothing,
    strides::Dims=(),
    label::AbstractString="",
    traits::MemoryTraits=NoTraits,
)::View{T,N} where {T,N}
    wanted = request(T, Ptr{Cvoid}(data), Int[size...], Int[strides...], space, layout, traits)
    return adopt(wrap_handle(label, wanted), T, traits | Unmanaged, nothing)
end

memory_space(::Union{Array,Memory})::DataType = HostSpace
memory_space(array::Union{SubArray,Base.ReshapedArray,Base.ReinterpretArray})::DataType =
    memory_space(parent(array))
memory_space(array::AbstractArray)::DataType =
    throw(ArgumentError("Say where a $(nameof(typeof(array))) lies: View(array; space = ...)."))

"""
    View(array; label = "", space, traits)

A View that shares the memory of a strided array, and keeps the array alive, also for C++. The array
must not be resized from then on. One that is not Julia's own, such as a `CuArray`, needs its
`space`.
"""
function View(
    array::StridedArray{T,N};
    label::AbstractString="",
    space::Type{<:MemorySpace}=memory_space(array),
    traits::MemoryTraits=NoTraits,
)::View{T,N} where {T,N}
    dense = array isa DenseArray
    layout, steps = dense ? (LayoutLeft, Int[]) : (LayoutStride, Int[strides(array)...])
    data = Ptr{Cvoid}(UInt(pointer(array)))
    wanted = request(T, data, Int[size(array)...], steps, space, layout, traits)
    # Kokkos counts the users of memory that has a release function. free(NULL) does nothing.
    handle = wrap_handle(label, wanted, cglobal(:free))
    view = adopt(handle, T, traits | Unmanaged, Loan(array, share_handle(handle, UInt32(0))))
    view.origin = first(Base.dataids(array))
    return view
end

"""
    View(view; traits = memory_traits(view))

Another View of the same elements.
"""
function View(view::View{T,N}; traits::MemoryTraits=memory_traits(view))::View{T,N} where {T,N}
    options = (Unmanaged in traits && isnothing(view.wrapped) ? UNMANAGED : UInt32(0)) |
              (ReadOnly in traits ? READ_ONLY : UInt32(0))
    handle = share_handle(view, options)
    Unmanaged in memory_traits(view) && (traits |= Unmanaged)
    shared = adopt(handle, T, traits, view.wrapped)
    shared.origin = view.origin
    return shared
end
