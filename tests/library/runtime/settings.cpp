// Flags, environment variables and InitializationSettings: values, precedence and messages.
#include <string>
#include <vector>

#include "runtime/settings_parser.hpp"
#include "settings_support.hpp"

using Kokkos::InitializationSettings;
using Kokkos::detail::complete_settings;
using Kokkos::detail::parse_command_line;

TEST_CASE("settings hold only what was set") {
  const auto settings = InitializationSettings().set_num_threads(8).set_disable_warnings(false);
  CHECK(settings.has_num_threads());
  CHECK(settings.get_num_threads() == 8);
  CHECK(settings.has_disable_warnings());
  CHECK_FALSE(settings.get_disable_warnings());
  CHECK_FALSE(settings.has_device_id());
  CHECK_FALSE(settings.has_tools_libs());
}

TEST_CASE("each flag and its environment variable give the same setting") {
  const bool from_flags = GENERATE(true, false);
  const InitializationSettings settings =
      from_flags
          ? parse_command_line({"--kokkos-num-threads=3", "--kokkos-device-id=2",
                                "--kokkos-map-device-id-by=random", "--kokkos-device-cache-mb=0",
                                "--kokkos-disable-warnings", "--kokkos-print-configuration",
                                "--kokkos-tune-internals", "--kokkos-tools-libs=a b.so",
                                "--kokkos-tools-args=\"-c x=1\"", "--kokkos-tools-help"})
                .settings
          : complete_settings({}, environment_of({{"KOKKOS_NUM_THREADS", "3"},
                                                  {"KOKKOS_DEVICE_ID", "2"},
                                                  {"KOKKOS_MAP_DEVICE_ID_BY", "random"},
                                                  {"KOKKOS_DEVICE_CACHE_MB", "0"},
                                                  {"KOKKOS_DISABLE_WARNINGS", "1"},
                                                  {"KOKKOS_PRINT_CONFIGURATION", "yEs"},
                                                  {"KOKKOS_TUNE_INTERNALS", "TRUE"},
                                                  {"KOKKOS_TOOLS_LIBS", "a b.so"},
                                                  {"KOKKOS_TOOLS_ARGS", "-c x=1"},
                                                  {"KOKKOS_TOOLS_HELP", "true"}}));
  CHECK(settings.get_num_threads() == 3);
  CHECK(settings.get_device_id() == 2);
  CHECK(settings.get_map_device_id_by() == "random");
  CHECK(settings.has_device_cache_mb());
  CHECK(settings.get_device_cache_mb() == 0);
  CHECK(parse_command_line({"--kokkos-pin-mb=64"}).settings.get_pin_mb() == 64);
  CHECK(parse_command_line({"--kokkos-disable-tuning"}).settings.get_disable_tuning());
  CHECK(settings.get_disable_warnings());
  CHECK(settings.get_print_configuration());
  CHECK(settings.get_tune_internals());
  CHECK(settings.get_tools_libs() == "a b.so");
  CHECK(settings.get_tools_args() == "-c x=1");
  CHECK(settings.get_tools_help());
}

TEST_CASE("the last of a repeated flag wins, in either spelling") {
  const auto settings =
      parse_command_line({"--kokkos-num-threads=4", "--kokkos-threads=3", "--kokkos-device=1",
                          "--kokkos-disable-warnings", "--kokkos-disable-warnings=No"})
          .settings;
  CHECK(settings.get_num_threads() == 3);
  CHECK(settings.get_device_id() == 1);
  CHECK_FALSE(settings.get_disable_warnings());
}

TEST_CASE("other arguments are left to the program") {
  const auto line = parse_command_line(
      {"app", "--kokkos-num-threads=2", "--threads=9", "", "--kokkos-help", "x"});
  CHECK(line.kept == std::vector{0, 2, 3, 5});
  CHECK(line.warnings.empty());
  CHECK(line.help_only);

  const auto plain_help = parse_command_line({"app", "--help"});
  CHECK(plain_help.kept == std::vector{0, 1});
  CHECK(plain_help.help);
  CHECK_FALSE(plain_help.help_only);
}

TEST_CASE("an unknown flag is kept, with a suggestion when one is near") {
  const auto line = parse_command_line(
      {"--kokkos-num-thread=4", "--kokkos_device_id=1", "-kokkos-help", "--kokkos-frobnicate"});
  CHECK(line.kept.size() == 4);
  CHECK_FALSE(line.settings.has_num_threads());
  CHECK(line.warnings ==
        std::vector<std::string>{
            "--kokkos-num-thread=4 is not a Kokkos flag. Did you mean --kokkos-num-threads?",
            "--kokkos_device_id=1 is not a Kokkos flag. Did you mean --kokkos-device-id?",
            "-kokkos-help is not a Kokkos flag. Did you mean --kokkos-help?",
            "--kokkos-frobnicate is not a Kokkos flag. --kokkos-help lists the flags."});
}

TEST_CASE("what the program gives overrides the environment, even a bad one") {
  const auto settings = complete_settings(
      InitializationSettings().set_num_threads(2).set_disable_warnings(false).set_device_id(-1),
      environment_of({{"KOKKOS_NUM_THREADS", "many"},
                      {"KOKKOS_DISABLE_WARNINGS", "1"},
                      {"KOKKOS_DEVICE_ID", "5"},
                      {"KOKKOS_DEVICE_CACHE_MB", ""}}));
  CHECK(settings.get_num_threads() == 2);
  CHECK_FALSE(settings.get_disable_warnings());
  CHECK(settings.get_device_id() == 5);
  CHECK_FALSE(settings.has_device_cache_mb());
}

TEST_CASE("KOKKOS_PROFILE_LIBRARY names the tool when nothing else does") {
  const auto tool = [](const Variables& variables) {
    return complete_settings({}, environment_of(variables)).get_tools_libs();
  };
  CHECK(tool({{"KOKKOS_PROFILE_LIBRARY", "old.so"}}) == "old.so");
  CHECK(tool({{"KOKKOS_PROFILE_LIBRARY", "old.so"}, {"KOKKOS_TOOLS_LIBS", "new.so"}}) == "new.so");
}

TEST_CASE("a bad flag is quoted back") {
  const std::string flag =
      GENERATE("--kokkos-num-threads=0", "--kokkos-num-threads=-1", "--kokkos-num-threads=4x",
               "--kokkos-num-threads=99999999999", "--kokkos-num-threads=", "--kokkos-num-threads",
               "--kokkos-device-id=-1", "--kokkos-device-cache-mb=1.5", "--kokkos-tools-libs",
               "--kokkos-map-device-id-by=%s", "--kokkos-disable-warnings=maybe");
  REQUIRE_THROWS_CONTAINING(parse_command_line({flag}), flag + " is not valid");
}

TEST_CASE("a bad variable or setting is named, with an example") {
  REQUIRE_THROWS_WITH(
      complete_settings({}, environment_of({{"KOKKOS_NUM_THREADS", "0"}})),
      "KOKKOS_NUM_THREADS=0 is not valid: the value must be a whole number, 1 or more. "
      "For example: KOKKOS_NUM_THREADS=4");
  REQUIRE_THROWS_CONTAINING(
      complete_settings(InitializationSettings().set_num_threads(0), environment_of({})),
      "num_threads=0 is not valid");
}
