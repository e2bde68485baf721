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

}  // namespace
}  // namespace lexigrow
