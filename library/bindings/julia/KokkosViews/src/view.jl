# The View type: a handle, and a copy of its descriptor so that indexing calls no C.

public free!, label, use_count, layout, memory_space, memory_traits, is_contiguous, buffer_pointer

mutable struct View{T,N,L<:Layout,S<:MemorySpace,Traits} <: AbstractArray{T,N}
    handle::ViewHandle  # null once freed
    data::Ptr{T}
    size::Dims{N}
    strides::Dims{N}
    origin::UInt  # the same in all Views that come from one allocation
    const wrapped::Any  # the Loan of the Julia array whose memory this is, or nothing

    # Takes the handle over.
    function View{T,N,L,S,Traits}(
        handle::ViewHandle, @nospecialize(wrapped::Any)
    )::View{T,N,L,S,Traits} where {T,N,L,S,Traits}
        view = new(handle, C_NULL, ntuple(_ -> 0, N), ntuple(_ -> 0, N), 0, wrapped)
        remember(view)
        return refresh!(view)
    end
end

function describe(handle::ViewHandle)::Descriptor
    descriptor = Ref{Descriptor}()
    check(@c kokkos_view_describe(handle::ViewHandle, descriptor::Ref{Descriptor})::Cint)
    return descriptor[]
end

function refresh!(view::View{T,N})::typeof(view) where {T,N}
    array = GC.@preserve view describe(view.handle)
    view.data = array.data
    view.size = ntuple(r -> array.extents[r], Val(N))
    view.strides = ntuple(r -> array.strides[r], Val(N))
    view.origin = UInt(array.data)
    return view
end

function type_number(@nospecialize(T::Type))::Int32
    isbitstype(T) && sizeof(T) > 0 || throw(ArgumentError(
        "A View cannot hold $T. Its elements must be plain data, for which isbitstype is true."))
    return something(findfirst(known -> known === T, ELEMENT_TYPES), 0)
end

# A View of the type that the handle's descriptor gives.
Base.@nospecializeinfer function adopt(
    handle::ViewHandle, @nospecialize(T::Type), traits::MemoryTraits, @nospecialize(wrapped::Any)
)::View
    array = describe(handle)
    space = memory_space_numbered(array.space)
    array.read_only == 0 || (traits |= ReadOnly)
    view = View{T,Int(array.rank),LAYOUTS[array.layout],space,traits}(handle, wrapped)
    Aligned in traits && UInt(array.data) % 64 != 0 &&
        throw(ArgumentError("The View cannot be Aligned: it does not start on 64 bytes."))
    return view
end

"""
    View(handle::ViewHandle)
    View{T}(handle::ViewHandle)

Takes over a handle that C or C++ has returned. A View of structs needs its `T`.
"""
function View(handle::ViewHandle)::View
    type = describe(handle).type
    type == 0 && throw(ArgumentError("The handle holds structs. Name their type: View{T}(handle)."))
    return View{ELEMENT_TYPES[type]}(handle)
end

function View{T}(handle::ViewHandle)::View{T} where {T}
    array = describe(handle)
    type_number(T) == array.type && Base.aligned_sizeof(T) == array.element_bytes ||
        throw(ArgumentError("The handle's elements are not of type $T."))
    return adopt(handle, T, NoTraits, nothing)
end

"""
    free!(view)

Gives up the View's share of its memory now, and leaves it empty. Garbage collection does this too.
"""
function free!(view::View)::Nothing
    handle = view.handle
    view.handle = view.data = C_NULL
    view.size = map(zero, view.size)
    handle == C_NULL || @c kokkos_view_release(handle::ViewHandle)::Cint
    return nothing
end

@noinline throw_freed() =
    throw(ArgumentError("The View has been freed, by free! or by KokkosViews.finalize."))

function Base.unsafe_convert(::Type{ViewHandle}, view::View)::ViewHandle
    view.handle == C_NULL && throw_freed()
    return view.handle
end

function label(@nospecialize(view::View))::String
    text = Ref{Cstring}()
    check(@c kokkos_view_label(view::ViewHandle, text::Ref{Cstring})::Cint)
    return GC.@preserve view unsafe_string(text[])
end

"How many Views, in any language, share the allocation. It is 0 for memory that is not Kokkos's."
function use_count(view::View)::Int
    isnothing(view.wrapped) || return 0
    count = Ref{Cint}()
    check(@c kokkos_view_use_count(view::ViewHandle, count::Ref{Cint})::Cint)
    return count[]
end

layout(::View{T,N,L}) where {T,N,L} = L::Type{<:Layout}
memory_space(::View{T,N,L,S}) where {T,N,L,S} = S::Type{<:MemorySpace}
memory_traits(::View{T,N,L,S,Traits}) where {T,N,L,S,Traits} = Traits::MemoryTraits
host_accessible(view::View)::Bool = host_accessible(memory_space(view))

"Whether the elements fill one block of memory, in any order."
function is_contiguous(view::View{T,N})::Bool where {T,N}
    isempty(view) && return true
    filled = 1
    for _ in 1:N, r in 1:N
        view.strides[r] == filled && (filled *= view.size[r])
    end
    return filled == length(view)
end

"""
    buffer_pointer(view) -> Ptr

The address of `length(view)` elements in a row, in the View's own memory space, as MPI wants them.
Keep the View alive with `GC.@preserve` while the address is in use. It first waits for the kernels
and copies that may still be writing them.
"""
function buffer_pointer(view::View{T})::Ptr{T} where {T}
    device_id() >= 0 && fence("KokkosViews.buffer_pointer")
    is_contiguous(view) && return pointer(view)
    throw(ArgumentError(
        "The View \"$(label(view))\" has gaps, so it is no buffer. Pack it with copy(view)."))
end
