package io.shardline.access;

import io.shardline.http.HttpFailure;
import io.shardline.http.Permission;
import java.util.Arrays;
import java.util.stream.Collectors;

/** One of a server's keys. Its id is no secret. */
public record AccessKey(String id, Role role, String secret) {
  /** Refuses what this key's role does not allow. */
  void require(Permission needed) {
    if (!role.allows(needed)) {
      throw HttpFailure.forbidden(
          "The key '"
              + id
              + "' may only "
              + role.ability()
              + ". This needs a key with the role "
              + Arrays.stream(Role.values())
                  .filter(other -> other.allows(needed))
                  .map(Role::word)
                  .collect(Collectors.joining(" or "))
              + ".");
    }
  }

  @Override
  public String toString() {
    return id;
  }
}
