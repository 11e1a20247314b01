#!/usr/bin/env bash
# jobs.sh FOLDER KOKKOSCTL: runs the job of docs/clusters.md, and `run --ranks` in and outside a job,
# with Debian's Open MPI and MPICH. Start it through on_node.sh, on a machine with two cores or more.
here=$(dirname "$(realpath "$0")")
source "$here/../templates/scratch.sh"

PATH=$(dirname "$1"):$PATH
export KOKKOSCTL_HOME=$PWD/store CUDACXX=$PWD/absent HIPCXX=$PWD/absent
export OMPI_MCA_oob_tcp_if_include=lo # the only interface here, which Open MPI would pass over
cp -R "$here/ranks/." .
kokkosctl init

# documented N: the page's Nth block of commands under "A Slurm job".
documented() {
  awk -v wanted="$1" '/^## / { within = /A Slurm job/ } /^```/ { fences += within; next }
    within && fences == 2 * wanted - 1' "$here/../../docs/clusters.md"
}

# check_ranks MPI RANKS THREADS ARGUMENT: the input has these ranks' lines, and no other rank's.
check_ranks() {
  local printed expected
  printed=$(cat)
  echo "$printed"
  expected=$(seq -f "$1 rank %g of $2, threads $3: $4" 0 $(($2 - 1)))
  [[ $(grep '^[a-z]* rank ' <<<"$printed" | sort) == "$expected" ]] || fail "expected $expected"
}

# As a cluster's module would, puts one MPI's programs first on the PATH.
load_module() {
  mkdir "$1"
  for program in mpicxx mpiexec; do ln -s "/usr/bin/$program.$1" "$1/$program"; done
  ln -s /usr/bin/hydra_pmi_proxy "$1" # which MPICH's mpiexec looks for beside itself
  PATH=$PWD/$1:$PATH
}

documented_job() {
  rm -rf build node.xml
  documented 1 >prepare.sh
  documented 2 >job.sh
  bash -e prepare.sh
  local job
  job=$(sbatch --parsable --wait --nodes=1 --ntasks-per-node=2 --cpus-per-task=1 --output=job.log \
    job.sh) || fail "$(<job.log)"
  check_ranks "$1" 2 1 input.deck <job.log
  python3 -c 'import json, sys
results = json.load(sys.stdin)["results"]
assert {(r["ranks"], r["concurrency"], r["valid"]) for r in results} == {(1, 1, True), (2, 1, True)}
' <"halo-$job.json"
}

other_launches() {
  local status=0
  salloc --ntasks=1 --cpus-per-task=2 kokkosctl run --ranks 1 -- 'a $b' | check_ranks "$1" 1 2 'a $b'
  salloc --ntasks=2 kokkosctl run --ranks 2 -- job | check_ranks "$1" 2 1 job
  timeout 60 salloc --ntasks=2 kokkosctl run --ranks 2 -- fail || status=$?
  ((status != 0 && status != 124)) || fail "a rank failed, and the job's status is $status"
  OMP_NUM_THREADS=1 kokkosctl run --ranks 2 -- alone | check_ranks "$1" 2 1 alone
}

for mpi in openmpi mpich; do
  (
    load_module $mpi
    documented_job $mpi
    other_launches $mpi
  )
done

# The project names its MPI, and the PATH has the other.
kokkosctl build -- -DMPI_CXX_COMPILER=/usr/bin/mpicxx.mpich
other_launches mpich
