"""
Kokkos Views as Julia arrays, over the library's C interface.

    import KokkosViews as Kokkos
    Kokkos.initialize()
    x = Kokkos.View{Float64}("x", 1000)
    fill!(x, 1)
"""
module KokkosViews

VERSION >= v"1.12" || error("KokkosViews needs Julia 1.12 or newer, and this is $VERSION.")

import Libdl

export View, ViewHandle, InstanceHandle
export DualView, OffsetView, ScatterView, Bitset, DynamicView, UnorderedMap, StaticCrsGraph
export HostSpace, LayoutLeft, LayoutRight, LayoutStride
export subview, create_mirror, create_mirror_view, create_mirror_view_and_copy
export deep_copy, realloc!, fence, parallel_for, parallel_reduce

include("c_interface.jl")
include("projects.jl")
include("backends.jl")
include("spaces.jl")
include("instances.jl")
include("traits.jl")
include("view.jl")
include("collection.jl")
include("allocation.jl")
include("indexing.jl")
include("reductions.jl")
include("subview.jl")
include("copies.jl")
include("loops.jl")
include("dual_view.jl")
include("offset_view.jl")
include("scatter_view.jl")
include("storage.jl")
include("bitset.jl")
include("dynamic_view.jl")
include("unordered_map.jl")
include("static_crs_graph.jl")
include("containers.jl")
include("lifecycle.jl")
include("precompile.jl")

end
