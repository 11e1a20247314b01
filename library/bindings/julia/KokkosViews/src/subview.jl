# Views of a part of another.

const Slice = Union{Integer,Colon,OrdinalRange{<:Integer}}
const UnitSlice = Union{Colon,AbstractUnitRange}

struct CSlice
    first::Int64
    stop::Int64
    step::Int64
end

CSlice(index::Integer, ::Int)::CSlice = CSlice(index - 1, index, 0)
CSlice(::Colon, extent::Int)::CSlice = CSlice(0, extent, 1)

function CSlice(range::OrdinalRange, ::Int)::CSlice
    isempty(range) && return CSlice(0, 0, 1)
    step(range) > 0 || throw(ArgumentError("A subview cannot run backwards, as $range does."))
    return CSlice(first(range) - 1, last(range), step(range))
end

after_indices(slices::Tuple)::Tuple = slices
after_indices(slices::Tuple{Integer,Vararg})::Tuple = after_indices(Base.tail(slices))

# Whether slices of these types always give a subview that can keep a dense layout. They are listed
# from the fastest dimension on. Such a layout allows gaps only between its rows.
function stays_dense(fastest::Slice, others::Slice...)::Bool
    fastest isa UnitSlice || return false
    slowest_first = after_indices(reverse(after_indices(others)))
    return length(slowest_first) <= 1 ||
           slowest_first isa Tuple{UnitSlice,Vararg{Union{Colon,Base.Slice}}}
end

function sliced_layout(L::Type{<:Layout}, slices::Tuple)::Type{<:Layout}
    (L === LayoutStride || all(slice -> slice isa Integer, slices)) && return L
    return stays_dense((L === LayoutLeft ? slices : reverse(slices))...) ? L : LayoutStride
end

"""
    subview(view, slices...)

A View of a part of `view`, in any memory space. Each dimension takes an index, a range or `:`.
The layout stays where the kinds of slice allow it, and is otherwise `LayoutStride`.
"""
function subview(view::View{T,N,L,S,Traits}, slices::Slice...)::View where {T,N,L,S,Traits}
    length(slices) == N ||
        throw(ArgumentError("A View of rank $N takes $N slices, not $(length(slices))."))
    checkbounds(view, slices...)
    wanted = CSlice[map(CSlice, slices, size(view))...]
    handle = new_handle() do result::Ref{ViewHandle}
        @c kokkos_subview(view::ViewHandle, N::Cint, wanted::Ptr{CSlice},
            result::Ref{ViewHandle})::Cint
    end
    rank = length(filter(slice -> !(slice isa Integer), slices))
    part = View{T,rank,sliced_layout(L, slices),S,without(Traits, Aligned)}(handle, view.wrapped)
    part.origin = view.origin
    return part
end

const PartOfView{T,N} = SubArray{T,N,<:View,<:Tuple{Vararg{Slice}}}

"What can stand for a View in a copy or a `ccall`."
const ViewLike{T,N} = Union{View{T,N},PartOfView{T,N},StridedArray{T,N}}

as_view(view::View)::View = view
as_view(part::PartOfView)::View = subview(parent(part), parentindices(part)...)
as_view(array::StridedArray)::View = View(array)

Base.cconvert(::Type{ViewHandle}, array::Array)::View = as_view(array)
Base.cconvert(::Type{ViewHandle}, part::SubArray)::View = as_view(part)
