#include "base/system.h"

#include "tests/support.h"

namespace lexigrow {
namespace {

TEST(AvailableMemory, IsTheLeastThatAnyEnclosingControlGroupAllows) {
  Scratch root;
  const double machine = system::available_memory(root.path());
  EXPECT_GT(machine, 1e8);
  root.write("proc/self/cgroup", "4:memory:/old\n3:cpu:/other\n0::/prepared/step\n");
  root.write("sys/fs/cgroup/prepared/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(system::available_memory(root.path()), machine);
  root.write("sys/fs/cgroup/prepared/memory.max", "5000000\n");
  EXPECT_EQ(system::available_memory(root.path()), 5e6);
  root.write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "4000000\n");
  EXPECT_EQ(system::available_memory(root.path()), 4e6);
}

TEST(AvailableCores, AreWhatSlurmAndTheControlGroupsAllow) {
  Scratch root;
  unsetenv("SLURM_CPUS_PER_TASK");
  const int machine = system::available_cores(root.path());
  if (machine < 2) GTEST_SKIP() << "one core cannot be limited";
  root.write("proc/self/cgroup", "3:cpu,cpuacct:/old\n0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/old/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/old/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(system::available_cores(root.path()), machine);
  setenv("SLURM_CPUS_PER_TASK", "1", 1);
  EXPECT_EQ(system::available_cores(root.path()), 1);
  unsetenv("SLURM_CPUS_PER_TASK");
  root.write("sys/fs/cgroup/job/cpu.max", "150000 100000\n");
  EXPECT_EQ(system::available_cores(root.path()), 2);
  root.write("sys/fs/cgroup/cpu,cpuacct/old/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(system::available_cores(root.path()), 1);
}

}  // namespace
}  // namespace lexigrow
