# Julia functions as the bodies of loops.

@testset "on $Space" for Space in HOSTS
    on = Space()
    grid = View{Int}("grid", 40, 30; space=HostSpace)
    parallel_for((i, j) -> grid[i, j] += 100i + j, "number", 2:40, 30; on)
    @test grid == [i == 1 ? 0 : 100i + j for i in 1:40, j in 1:30]
    @test parallel_reduce((i, j) -> grid[i, j], "sum", axes(grid)...; init=0, on, order=LayoutLeft) == sum(grid)
    @test parallel_reduce(i -> (abs(i - 7), i), "nearest", -50:50; init=(typemax(Int), 0), op=min, on) == (0, 7)
    @test parallel_reduce(identity, "nothing", 5:4; init=1.0, op=*, on) == 1

    threads = View{Int}("threads", 90; space=HostSpace)
    parallel_for(i -> threads[i] = Kokkos.thread_number(), "who", 90; on)
    @test unique(threads) == 1:Kokkos.concurrency(on)

    counts = View{Int}("counts", 2; space=HostSpace, traits=Kokkos.Atomic)
    parallel_for(i -> (@atomic counts[i % 2 + 1] += 1), "count", 200_000; on)
    @test counts == [100_000, 100_000]

    @test_throws BoundsError parallel_for(i -> threads[i], "too far", 91; on)
end

@testset "a body may allocate, collect, yield and start another loop" begin
    total = parallel_reduce("busy", 6; init=0) do i
        GC.gc(false)
        sleep(0.001)
        length(string(10^i)) + parallel_reduce(identity, "inner", i; init=0)
    end
    @test total == sum(i + 1 + sum(1:i) for i in 1:6)
end

@testset "a body that sleeps wakes after the other threads have finished" begin
    @test all(_ -> parallel_reduce(i -> (sleep(0.001i); i), "nap", 2; init=0) == 3, 1:300)
end

@testset "from several Julia threads" begin
    tasks = [Base.Threads.@spawn parallel_reduce(i -> (GC.gc(false); i), "sum", n; init=0) for n in 1:4]
    @test fetch.(tasks) == [1, 3, 6, 10]
end

@test_throws "plain data" parallel_reduce(identity, "big", 2; init=big(0))
HAS_DEVICE && @test_throws "cannot run on" parallel_for(identity, "", 1; on=Kokkos.DefaultExecutionSpace())
