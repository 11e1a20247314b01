# deep_copy, mirrors, resize! and realloc!, and the functions of Base that can use them.

"""
    deep_copy([instance], to, from)
    deep_copy([instance], to, value)

Copies between Views or Arrays of one type and size, whatever their layouts and spaces, or fills
`to` with a value. With an instance, work on Views is queued there. Any other has
finished on return.
"""
function deep_copy(on::Queue, to::ViewLike, from::AbstractArray)::typeof(to)
    from isa ViewLike || return deep_copy(on, to, convert(Array{eltype(to)}, from))
    eltype(to) === eltype(from) || throw(ArgumentError(
        "Cannot copy elements of $(eltype(from)) to $(eltype(to)). Convert them on the host."))
    target, source = as_view(to), as_view(from)
    check() do
        @c kokkos_deep_copy(on::InstanceHandle, target::ViewHandle, source::ViewHandle)::Cint
    end
    # An Array could be collected while queued work still uses it, unlike Kokkos's own memory.
    if !isnothing(on) && (to isa StridedArray || from isa StridedArray)
        GC.@preserve target source fence(on)
    end
    return to
end

deep_copy(on::Queue, to::ViewLike, value::Any)::typeof(to) = fill_on!(on, to, value)
deep_copy(to::ViewLike, from::Any)::typeof(to) = deep_copy(nothing, to, from)

function fill_on!(on::Queue, to::ViewLike{T}, value::Any)::typeof(to) where {T}
    element = Ref{T}(value)
    check(@c kokkos_fill(on::InstanceHandle, as_view(to)::ViewHandle, element::Ptr{Cvoid})::Cint)
    return to
end

function mirror_handle(
    @nospecialize(view::View), @nospecialize(space::Type), initialize::Bool,
    @nospecialize(on::Queue),
)::ViewHandle
    return new_handle() do result::Ref{ViewHandle}
        @c kokkos_create_mirror(on::InstanceHandle, view::ViewHandle, enabled_number(space)::Int32,
            allocation_options(initialize, false)::UInt32, result::Ref{ViewHandle})::Cint
    end
end

"""
    create_mirror(view; space = HostSpace, initialize = true, on)

A new View with the type, size and layout of `view`, and no gaps.
"""
function create_mirror(
    view::View{T,N,L}; space::Type{S}=HostSpace, initialize::Bool=true, on::Queue=nothing
)::View{T,N,L,S,NoTraits} where {T,N,L,S<:MemorySpace}
    mirror = View{T,N,L,S,NoTraits}(mirror_handle(view, space, initialize, on), nothing)
    note_allocation(mirror)
    return mirror
end

is_within(view::View, space::Type{<:MemorySpace})::Bool =
    space === HostSpace ? host_accessible(view) : space === memory_space(view)

"""
    create_mirror_view(view; space = HostSpace, initialize = true, on)

`view` itself if it is writable and in `space`, or for `HostSpace` in any memory that the host
reaches. Otherwise `create_mirror`.
"""
function create_mirror_view(view::View; space::Type{<:MemorySpace}=HostSpace, options...)::View
    is_within(view, space) && !(ReadOnly in memory_traits(view)) && return view
    return create_mirror(view; space, options...)
end

"""
    create_mirror_view_and_copy(view; space = HostSpace)

The values of `view` in `space`, once all earlier work has finished.
"""
function create_mirror_view_and_copy(view::View; space::Type{<:MemorySpace}=HostSpace)::View
    is_within(view, space) || return deep_copy(create_mirror(view; space, initialize=false), view)
    fence("KokkosViews.create_mirror_view_and_copy")
    return view
end

function change_size!(change::Function, view::View{T,N}, size::Tuple)::typeof(view) where {T,N}
    before = view.data
    try
        check(() -> change(Int64[size...]))
    finally
        origin = view.origin
        view.handle == C_NULL || refresh!(view)
        view.data == before && (view.origin = origin)
    end
    view.data == before || note_allocation(view)
    return view
end

"""
    resize!(view, size...; initialize = true, pad = false, on)

Gives `view` another size, and keeps the elements that still fit. Other Views of the old memory
stay as they are.
"""
function Base.resize!(
    view::View, size::Integer...; initialize::Bool=true, pad::Bool=false, on::Queue=nothing
)::typeof(view)
    return change_size!(view, size) do extents::Vector{Int64}
        @c kokkos_resize(on::InstanceHandle, view::ViewHandle, length(extents)::Cint,
            extents::Ptr{Int64}, allocation_options(initialize, pad)::UInt32)::Cint
    end
end

"""
    realloc!(view, size...; initialize = true, pad = false, on)

As `resize!`, but the elements are lost. It frees the old memory before it takes the new.
"""
function realloc!(
    view::View, size::Integer...; initialize::Bool=true, pad::Bool=false, on::Queue=nothing
)::typeof(view)
    return change_size!(view, size) do extents::Vector{Int64}
        @c kokkos_realloc(on::InstanceHandle, view::ViewHandle, length(extents)::Cint,
            extents::Ptr{Int64}, allocation_options(initialize, pad)::UInt32)::Cint
    end
end

Base.fill!(view::Union{View,PartOfView}, value::Any)::typeof(view) = fill_on!(nothing, view, value)

Base.copy(view::View)::View =
    deep_copy(create_mirror(view; space=memory_space(view), initialize=false), view)

# Base needs these two to give the very same type.
function Base.unaliascopy(view::V)::V where {V<:View}
    duplicate = V(mirror_handle(view, memory_space(view), false, nothing), nothing)
    note_allocation(duplicate)
    return deep_copy(duplicate, view)
end

Base.deepcopy_internal(view::View, seen::IdDict)::typeof(view) =
    get!(() -> Base.unaliascopy(view), seen, view)

(::Type{Array{T,N}})(view::View{T,N}) where {T,N} =
    deep_copy(Array{T,N}(undef, size(view)), view)::Array{T,N}
Base.collect(view::View)::Array = Array(view)

function copy_elements!(to::AbstractArray, from::AbstractArray)::typeof(to)
    size(to) == size(from) && return deep_copy(to, Base.unalias(to, from))
    return @invoke copyto!(to::AbstractArray, from::AbstractArray)
end

Base.copyto!(to::View{T}, from::Union{View{T},Array{T}}) where {T} = copy_elements!(to, from)::View
Base.copyto!(to::Array{T}, from::View{T}) where {T} = copy_elements!(to, from)::Array
