#!/usr/bin/env bash
# on_node.sh FOLDER COMMAND...: runs the command beside a Slurm of one node, whose files are in FOLDER.
# It needs root. The daemons listen in a network namespace of their own, which is why they can do
# without authentication, and they end with this script's process namespace.
if (($$ != 1)); then
  exec unshare --net --uts --pid --mount-proc --fork --kill-child bash "$0" "$@"
fi
source "$(dirname "$0")/../templates/scratch.sh"

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, Slurm's look-ups take IPv4 for absent

export SLURM_CONF=$PWD/slurm.conf
cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost
AuthType=auth/none
CredType=cred/none
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
GresTypes=gpu
$(slurmd -C | head -1) Gres=gpu:4
PartitionName=all Nodes=ALL Default=YES
END
# Slurm hands out any device file as a GPU.
printf 'Name=gpu File=/dev/%s\n' null zero full random >gres.conf

slurmctld -D &>slurmctld.log &
slurmd -D &>slurmd.log &
for _ in {1..60}; do
  [[ $(sinfo --noheader --format=%T) != idle ]] || break
  sleep 1
done
[[ $(sinfo --noheader --format=%T) == idle ]] || fail "the node did not start: $(tail ./*.log)"
"$@"
