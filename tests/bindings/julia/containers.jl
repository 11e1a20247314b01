# The containers. Those with a counterpart in Base are compared with it.

@testset "DualView" begin
    dual = DualView{Float64}("dual", 3)
    @test (Kokkos.view_host(dual) === Kokkos.view_device(dual)) == !HAS_DEVICE
    Kokkos.view_host(dual) .= 1:3
    Kokkos.modify_host!(dual)
    @test Kokkos.need_sync_device(dual) && !Kokkos.need_sync_host(dual)
    @test_throws "Call sync_device!" Kokkos.modify_device!(dual)

    resize!(dual, 4)
    Kokkos.sync_device!(dual)
    @test Array(Kokkos.view_device(dual)) == [1, 2, 3, 0] && !Kokkos.need_sync_device(dual)

    fill!(Kokkos.view_device(dual), 9)
    Kokkos.sync_host!(dual)
    @test Kokkos.view_host(dual)[1] == (HAS_DEVICE ? 1 : 9)
    Kokkos.sync_host!(Kokkos.modify_device!(dual))
    @test Kokkos.view_host(dual) == fill(9, 4)

    realloc!(Kokkos.modify_host!(dual), 2)
    @test size(dual) == (2,) && Kokkos.view_host(dual) == [0, 0] && !Kokkos.need_sync_device(dual)
end

@testset "OffsetView" begin
    grid = OffsetView{Int}("grid", -1:1, 0:2; space=HostSpace)
    parallel_for((i, j) -> grid[i, j] = 10i + j, "number", axes(grid)...)
    grid .+= 1
    @test parent(grid) == [-9 -8 -7; 1 2 3; 11 12 13] && sum(grid) == 18
    @test_throws BoundsError grid[2, 0]
    @test repr(OffsetView(View([5, 6]), 0)) == "OffsetView([5, 6], 0)"
    @test Array(parent(fill!(OffsetView{Int}("device", 0:1), 3))) == [3, 3]
end

@testset "ScatterView on $Space" for Space in HOSTS
    histogram = fill!(View{Int}("histogram", 3), 1)
    scatter = ScatterView(histogram)
    parallel_for(i -> Kokkos.access(scatter)[i % 3 + 1] += 1, "bin", 30_000; on=Space())
    Kokkos.contribute!(histogram, scatter)
    Kokkos.contribute!(histogram, Kokkos.reset!(scatter))
    @test Array(histogram) == fill(10_001, 3)
    @test_throws DimensionMismatch Kokkos.contribute!(View{Int}("other", 2), scatter)
end

const on_host = create_mirror_view_and_copy

# Fixed, scattered numbers from 1 to `limit`.
scattered(i, limit) = Int(hash(i) % UInt(limit)) + 1

@testset "Bitset" begin
    bits, model = Bitset("bits", 1001; space=HostSpace), falses(1001)
    changes(change!, count) =
        parallel_reduce(i -> Int(change!(bits, scattered(i, 1001))), "change", count; init=0)
    model[scattered.(1:2000, 1001)] .= true
    @test changes(Kokkos.set!, 2000) == count(model) && bits == model
    before = count(model)
    model[scattered.(1:500, 1001)] .= false
    @test changes(Kokkos.reset!, 500) == before - count(model) && bits == model
    bits[1001] = model[1001] = !model[1001]

    device = deep_copy(Bitset("device", 1001), bits)
    @test on_host(device) == model && count(device) == count(model)
    @test count(fill!(copy(device), true)) == 1001 && on_host(device) == model
    @test count(fill!(Bitset("none", 0), true)) == 0
    @test_throws BoundsError Kokkos.set!(bits, 1002)
    @test_throws DimensionMismatch deep_copy(device, Bitset("short", 1000))
    @test_throws "must be from 0" Bitset("negative", -1)
    HAS_DEVICE && @test_throws "which the host cannot index" Kokkos.set!(device, 1)
    HAS_DEVICE && @test repr(device) == "1001-element Bitset \"device\" in $(nameof(DEVICE))"
end

@testset "DynamicView" begin
    list, model = DynamicView{Float64}("list", 3, 20; space=HostSpace), Float64[]
    foreach(vector -> append!(push!(vector, 7), 1:4), (list, model))
    addresses = pointer.(Kokkos.chunks(list))
    foreach(vector -> append!(vector, 11:16), (list, model))
    @test list == model && pointer.(Kokkos.chunks(list))[1:2] == addresses
    @test length.(Kokkos.chunks(list)) == [3, 3, 3, 2]
    @test_throws "holds 0 to 20 elements, not 21" append!(list, 1:10)
    @test_throws "not -1" resize!(list, -1)
    @test_throws BoundsError list[12]
    @test pop!(list) == pop!(model) && push!(list, 5) == push!(model, 5)

    device = deep_copy(resize!(DynamicView{Float64}("device", 4, 20), 11), list)
    @test Array(device) == model && on_host(device) == model
    @test Array(resize!(resize!(device, 5), 10)) == [model[1:5]; zeros(5)]
    @test Array(deep_copy(device, 2:11)) == 2:11
    @test Array(fill!(device, 2)) == fill(2, 10) && isempty(empty!(list))
    @test_throws DimensionMismatch deep_copy(device, model)
    @test_throws "chunk size" DynamicView{Float64}("bad", 0, 20)
    HAS_DEVICE && @test_throws "which the host cannot index" push!(device, 1)
    @test length(device) == 10
end

@testset "UnorderedMap" begin
    tally, model = UnorderedMap{Int,Int}("tally", 100; space=HostSpace), Dict{Int,Int}()
    foreach(i -> model[scattered(i, 700)] = get(model, scattered(i, 700), 0) + 1, 1:50_000)
    count_keys() = parallel_reduce("count", 50_000; init=0) do i
        Int(insert!(tally, scattered(i, 700), 1; op=+) === :inserted)
    end
    @test count_keys() == 100 && length(tally) == 100 && Kokkos.failed_insert(tally)
    @test all(((key, count),) -> model[key] == count, tally)
    @test insert!(tally, 0, 1) === :failed && insert!(tally, first(keys(tally)), 0) === :existing
    @test_throws "is full, with 100 entries" tally[0] = 1
    kept = Dict(tally)
    @test Kokkos.capacity(Kokkos.rehash!(tally, 0)) == 100 && !Kokkos.failed_insert(tally)
    @test kept == Kokkos.rehash!(tally, length(model))
    empty!(tally)
    @test count_keys() == length(model) && model == tally && !Kokkos.failed_insert(tally)

    parallel_for(i -> delete!(tally, 3i), "erase", 300)
    foreach(i -> delete!(model, 3i), 1:300)
    tally[1] = model[1] = tally[-5] = model[-5] = 9
    @test_throws DivideError insert!(tally, 1, 0; op=÷)
    @test model == tally && tally == model && !haskey(tally, 3)
    @test pop!(tally, -5) == pop!(model, -5) && pop!(tally, -5, 0) == 0
    @test_throws KeyError tally[3]

    device = Kokkos.rehash!(deep_copy(UnorderedMap{Int,Int}("device", 0), tally), 5000)
    @test model == on_host(device) && Kokkos.label(device) == "device"
    @test_throws "must be from 0" Kokkos.rehash!(tally, -1)
    @test_throws "must be plain data" UnorderedMap{String,Int}("text", 1)
    HAS_DEVICE && @test_throws "which the host cannot index" insert!(device, 1, 1)
end

@testset "a loop may delete some keys while it uses others" begin
    map = UnorderedMap{Int,Int}("mixed", 10 + Kokkos.num_threads(); space=HostSpace)
    foreach(key -> map[key] = 0, 1:10)
    misses = parallel_reduce("mixed", 200_000; init=0) do i
        insert!(map, -i, i)
        insert!(map, mod1(i, 10), 1; op=+)
        Int(!haskey(map, mod1(3i, 10))) + Int(pop!(map, -i, 0) != i)
    end
    @test misses == 0
    @test map == Dict(key => 20_000 for key in 1:10)
end

@testset "StaticCrsGraph" begin
    model = [[2, 3], Int[], [1, 2, 4]]
    graph = StaticCrsGraph{Int}("graph", model)
    @test on_host(graph) == model && Array(Kokkos.row_map(graph)) == [0, 2, 2, 5]
    host = create_mirror(graph)
    host[3][1] = model[3][1] = 9
    @test Array(Kokkos.entries(deep_copy(graph, host))) == reduce(vcat, model)
    @test on_host(StaticCrsGraph{Int}("lengths", [1, 0, 2])) == [[0], [], [0, 0]]
    @test isempty(StaticCrsGraph{Int}("none", Int[]))
    @test_throws BoundsError host[4]
    @test_throws DimensionMismatch deep_copy(graph, StaticCrsGraph{Int}("other", [1, 1, 1]))
    @test_throws "length of a row" StaticCrsGraph{Int}("negative", [1, -1])
    HAS_DEVICE && @test_throws "which the host cannot index" graph[1]
end
