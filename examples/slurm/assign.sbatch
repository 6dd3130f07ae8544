#!/bin/bash
# One task of a job array: sbatch --array=0-N assign.sbatch PLAN INPUTS.jsonl FOLDER
#SBATCH --job-name=assign
#SBATCH --cpus-per-task=1
#SBATCH --requeue
set -eu

# The shards are numbered from 0, without gaps. To repeat some tasks only, give their count in SHARDS.
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
exec "${ASSIGNER:-assigner}" --plan "$1" --batch "$2" --out-dir "$3" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" -j "$SLURM_CPUS_PER_TASK"
