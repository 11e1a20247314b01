# julia projects.jl FOLDER LIBRARY: makes a project of the julia template in FOLDER, and uses it
# through kokkosctl and from Julia. LIBRARY is a libkokkos_c.so that is not the store's.
using Test
import KokkosViews as Kokkos

const FOLDER = joinpath(ARGS[1], "Zoë's \$rod")
rm(FOLDER; force=true, recursive=true)
run(`kokkosctl new $FOLDER --template julia`)

@testset "the template, with no package on Julia's path" begin
    as_user(command) = addenv(Cmd(command; dir=FOLDER), "JULIA_LOAD_PATH" => nothing)
    @test run(as_user(`kokkosctl test --backend=checked`)).exitcode == 0
    output = read(as_user(`kokkosctl run --backend=checked`), String)
    @test occursin(r"^heat on Checked\n.*: correct\n$", output)
    @test occursin("No mistake found.", read(as_user(`kokkosctl check --tests`), String))
end

@testset "a project that Julia builds" begin
    @test_throws "`kokkosctl build` failed" Kokkos.build(joinpath(FOLDER, "src"))
    withenv("KOKKOSCTL" => "absent") do
        @test_throws "kokkosctl was not found" Kokkos.build(FOLDER)
    end

    project = Kokkos.build(FOLDER; backend=:OpenMP, options=["FAST" => true, "NOTE" => "a b"])
    cache = read(joinpath(project.folder, "CMakeCache.txt"), String)
    @test occursin(r"^FAST:\w+=ON$"m, cache) && occursin(r"^NOTE:\w+=a b$"m, cache)
    @test_throws "holds no libabsent.so" Kokkos.library(project, "absent")

    # The project's library and the one that kokkosctl names are one Kokkos.
    kernels = Kokkos.library(project, "Zo_s_rod_kernels")
    Kokkos.initialize(backend=:openmp, num_threads=2)
    Kokkos.load(kernels)
    total_heat = Kokkos.Libdl.dlsym(Kokkos.Libdl.dlopen(kernels), :total_heat)
    total = Ref(0.0)
    Kokkos.check(@ccall $total_heat([1.0, 2.0]::Kokkos.ViewHandle, total::Ref{Cdouble})::Cint)
    @test total[] == 3

    @test Kokkos.build(FOLDER) == project
    @test_throws "Another Kokkos is loaded" Kokkos.load(ARGS[2])
end
