package io.shardline.plan;

import io.shardline.definition.Definition;
import io.shardline.layout.Policy;
import io.shardline.manifest.DataFile;
import io.shardline.primitives.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Divides a scan, so that only some business keys are in memory at a time. */
public final class KeyPasses {
  private KeyPasses() {}

  /**
   * Sets of files such that no key is in two. Groups are powers of two, so those of all epochs with
   * today's key nest. A file of another key, or that hash keys filled, may have any key.
   */
  public static List<List<DataFile>> over(
      List<DataFile> files, Definition definition, long rowsAPass) {
    Function<DataFile, Policy> policyOf = file -> definition.policyOf(file.partition());
    int groups =
        files.stream()
            .mapToInt(
                file ->
                    file.partition().hasGroup()
                            && policyOf.apply(file).keys().equals(definition.policy().keys())
                        ? policyOf.apply(file).groups()
                        : 1)
            .min()
            .orElse(1);
    List<List<DataFile>> passes = new ArrayList<>();
    long rows = rowsAPass;
    for (List<DataFile> group :
        Lists.groups(
                files,
                file ->
                    groups == 1
                        ? 0
                        : file.partition().group() * groups / policyOf.apply(file).groups())
            .toList()) {
      if (rows >= rowsAPass) {
        passes.add(new ArrayList<>());
        rows = 0;
      }
      passes.get(passes.size() - 1).addAll(group);
      rows += DataFile.rowsIn(group);
    }
    return passes;
  }
}
