package io.shardline.store;

import java.util.UUID;

/** Where each file of a store is. */
final class StorePaths {
  static final String LOG = "log";
  static final String DATA = "data";
  static final String REJECTS = "rejects";
  static final String FLOORS = LOG + "/floor";
  static final String LATEST_SNAPSHOT = LOG + "/latest-snapshot";

  private static final int DIGITS = 20;

  private StorePaths() {}

  static String commit(long number) {
    return LOG + "/" + padded(number) + ".avro";
  }

  static String snapshot(long number) {
    return LOG + "/snapshots/" + padded(number) + ".avro";
  }

  static String floor(long number) {
    return FLOORS + "/" + padded(number);
  }

  static String newManifest(long commit) {
    return LOG + "/manifests/" + commit + "-" + UUID.randomUUID() + ".avro";
  }

  static String newJournal(long commit) {
    return LOG + "/journals/" + commit + "-" + UUID.randomUUID() + ".avro";
  }

  static String shardFolder(int shard) {
    return DATA + "/shard-" + shard;
  }

  /** How the names of all files of one data commit begin. */
  static String prefixOf(String writer, long sequence) {
    return writer + "-" + sequence + "-";
  }

  private static String padded(long number) {
    String digits = Long.toString(number);
    return "0".repeat(DIGITS - digits.length()) + digits;
  }
}
