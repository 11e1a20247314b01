# Settings, spaces and instances.

@test Kokkos.num_threads() == (length(HOSTS) == 2 ? 3 : 1)
@test (Kokkos.device_id() >= 0) == any(Kokkos.enabled, (Kokkos.Cuda, Kokkos.HIP, Kokkos.SYCL))
@test occursin(string(nameof(Kokkos.default_execution_space())), Kokkos.configuration())
@test_throws "already initialised" Kokkos.initialize()

absent = Kokkos.enabled(Kokkos.HIP) ? (Kokkos.Cuda, Kokkos.CudaSpace) : (Kokkos.HIP, Kokkos.HIPSpace)
@test !any(Kokkos.enabled, absent) && all(Kokkos.enabled, SPACES)
@test_throws "has no execution space" absent[1]()
@test_throws "has no $(nameof(absent[2]))" View{Int}("absent", 1; space=absent[2])

for Space in unique([HOSTS; Kokkos.default_execution_space()])
    first_part, second_part = Kokkos.partition_space(Space(), 1, 2)
    @test second_part isa Space
    Space in (Kokkos.OpenMP, Kokkos.Threads) && @test Kokkos.concurrency(second_part) == 2

    queued = View{Float64}("queued", 100; on=first_part)
    mirror = create_mirror(queued; on=first_part)
    deep_copy(first_part, queued, 2)
    deep_copy(first_part, mirror, queued)
    Kokkos.wait_for_stream(second_part, Kokkos.stream(first_part))
    fence(first_part, "one instance")
    @test mirror == fill(2, 100)
end
@test_throws "weight" Kokkos.partition_space(Kokkos.Serial(), 1, -1)
Kokkos.device_id() < 0 && @test_throws "no streams" Kokkos.on_stream(C_NULL)
