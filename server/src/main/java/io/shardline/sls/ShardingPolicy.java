package io.shardline.sls;

import static io.shardline.request.StoreOptions.GROUPS;
import static io.shardline.request.StoreOptions.KEY;

import io.shardline.http.HttpFailure;
import io.shardline.http.OptionTexts;
import io.shardline.layout.Policy;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The business key. In SLS one set of fields may choose the group and another the shard in it. */
record ShardingPolicy(
    @Nullable Boolean enabled, @Nullable ShardGroup shardGroup, @Nullable ShardHash shardHash) {

  /** Empty keys turn the business key off. */
  public record ShardGroup(@Nullable List<String> keys, @Nullable Integer groupCount) {}

  record ShardHash(@Nullable List<String> keys) {}

  static @Nullable Map<String, ShardGroup> describe(Policy policy) {
    return policy.isOn()
        ? Map.of("shardGroup", new ShardGroup(policy.keys(), policy.groups()))
        : null;
  }

  boolean turnsOff() {
    return Boolean.FALSE.equals(enabled) || keys().filter(List::isEmpty).isPresent();
  }

  OptionTexts options(Policy current) {
    if (turnsOff()) {
      return new OptionTexts();
    } else if (keys().isEmpty()
        && (shardHash != null || (Boolean.TRUE.equals(enabled) && !current.isOn()))) {
      throw HttpFailure.invalid("A shardingPolicy needs the 'keys' of its shardGroup.");
    }
    return new OptionTexts()
        .put(KEY, keys().map(ShardingPolicy::joined).orElse(null))
        .put(GROUPS, shardGroup == null ? null : shardGroup.groupCount());
  }

  /** Nothing if neither part has the member. */
  private Optional<List<String>> keys() {
    List<List<String>> given =
        Stream.of(
                Optional.ofNullable(shardGroup).map(ShardGroup::keys),
                Optional.ofNullable(shardHash).map(ShardHash::keys))
            .flatMap(Optional::stream)
            .toList();
    if (given.stream().filter(keys -> !keys.isEmpty()).distinct().count() > 1) {
      throw HttpFailure.invalid(
          "One key chooses both the group and the shard; give shardGroup and shardHash the same"
              + " 'keys', or leave one of them out.");
    }
    return given.stream().max(Comparator.comparingInt(List::size));
  }

  private static String joined(List<String> keys) {
    if (keys.stream().anyMatch(key -> key == null || key.contains(","))) {
      throw HttpFailure.invalid("Each of the keys is the name of one field, without a comma.");
    }
    return String.join(",", keys);
  }
}
