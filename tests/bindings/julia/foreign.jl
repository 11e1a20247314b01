# Memory that is Julia's, and Views that pass to and from C++.

axpy(a, x, y; on=nothing) =
    Kokkos.check(@ccall KERNELS.axpy(on::InstanceHandle, a::Cdouble, x::ViewHandle, y::ViewHandle)::Cint)
number_matrix(matrix) = Kokkos.check(@ccall KERNELS.number_matrix(matrix::ViewHandle)::Cint)

@testset "wrapping" begin
    array = zeros(3, 4)
    fill!(View(@view array[2, 1:2:3]), 1)
    GC.@preserve array unsafe_wrap(View, pointer(array), (4, 3); layout=LayoutRight)[4, 3] = 2
    @test array == [0 0 0 0; 1 0 1 0; 0 0 0 2]

    part = subview(View(collect(1.0:100_000)), 99_999:100_000)
    GC.gc()
    @test part == [99_999, 100_000]
end

keep(vector) = Kokkos.check(@ccall KERNELS.keep(vector::ViewHandle)::Cint)

# In a function of its own, so that no variable of the test holds the array. A finalizer would run
# even for an array that another finalizer keeps, so the witness is the array's content.
@noinline function lend(as)
    keep(as(fill(7.0, 1 << 20)))
    return nothing
end

@testset "an array lives as long as C++ keeps it" begin
    for as in (identity, array -> View(View(array)))
        lend(as)
        foreach(_ -> (GC.gc(); fill(1.0, 1 << 20)), 1:4)
        kept = Ref{ViewHandle}()
        Kokkos.check(@ccall KERNELS.kept_vector(kept::Ref{ViewHandle})::Cint)
        view = View(kept[])
        @test all(==(7), view)
        Kokkos.free!(view)
        keep(ViewHandle(C_NULL))
    end
end

@testset "to C++" begin
    x = deep_copy(View{Float64}("x", 3), 1:3)
    matrix = View{Float64}("matrix", 3, 3)
    axpy(2, x, subview(matrix, 2, :); on=Kokkos.DefaultExecutionSpace())
    axpy(1, x, @view matrix[:, 1])
    @test Array(matrix) == [1 0 0; 4 4 6; 3 0 0]

    list = append!(DynamicView{Float64}("list", 2, 3), 1:3)
    for chunk in Kokkos.chunks(list)
        Kokkos.check(@ccall KERNELS.increment_slowly(nothing::InstanceHandle, chunk::ViewHandle)::Cint)
    end
    @test Array(list) == 2:4

    left = View{Int32}("left", 2, 2; layout=LayoutLeft)
    number_matrix(left)
    @test Array(left) == [0 1; 10 11]
    @test_throws "needs LayoutLeft" number_matrix(View{Int32}("right", 2, 2; layout=LayoutRight))
    @test_throws "needs int32, but the view \"x\" holds float64" number_matrix(x)
    @test_throws "is read-only" axpy(1, x, View(x; traits=Kokkos.ReadOnly))

    array = zeros(3)
    if HAS_DEVICE
        @test_throws "is in Host memory" axpy(1, x, array)
    else
        axpy(1, x, array)
        @test array == 1:3
    end
end

struct Particle
    mass::Float64
    id::Int32
end

@testset "structs" begin
    particles = deep_copy(View{Particle}("particles", 2), [Particle(1.5, 1), Particle(2, 2)])
    total = Ref(0.0)
    Kokkos.check(@ccall KERNELS.total_mass(particles::ViewHandle, total::Ref{Cdouble})::Cint)
    @test total[] == 3.5
end

@testset "from C++" begin
    handle = Ref{ViewHandle}()
    Kokkos.check(() -> @ccall KERNELS.squares(4::Cint, handle::Ref{ViewHandle})::Cint)
    @test_throws "not of type Float64" View{Float64}(handle[])
    squares = View(handle[])
    @test Array(squares) == [0, 1, 4, 9] && Kokkos.label(squares) == "squares"
end

@testset "as a buffer" begin
    matrix = deep_copy(View{Float64}("matrix", 2, 2; space=HostSpace), [1.0 2; 3 4])
    received = zeros(2)
    @ccall memcpy(received::Ptr{Cvoid}, subview(matrix, 2, :)::Ptr{Cvoid}, 16::Csize_t)::Ptr{Cvoid}
    @test received == [3, 4]
    @test_throws "has gaps" Kokkos.buffer_pointer(subview(matrix, :, 1))
end

# Only on a GPU does the call return before its kernel ends.
@testset "a buffer holds what earlier kernels wrote" begin
    counts = View{Float64}("counts", 4; space=Kokkos.shared_space())
    received = zeros(4)
    for expected in 1:2 # loading a kernel waits for the GPU, so the first round hides a race
        Kokkos.check(@ccall KERNELS.increment_slowly(nothing::InstanceHandle, counts::ViewHandle)::Cint)
        @ccall memcpy(received::Ptr{Cvoid}, counts::Ptr{Cvoid}, sizeof(received)::Csize_t)::Ptr{Cvoid}
        @test received == fill(expected, 4)
    end
end
