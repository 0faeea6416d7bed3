package io.shardline.benchmarks;

import io.shardline.demo.TraceLogs;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbered rows, whose numbers say which trace each belongs to. The traces of a block interleave.
 */
final class SoakRows {
  static final String NUMBER = "n";
  static final String TRACE = "trace_id";
  static final String TENANT = "tenant_id";
  static final int ROWS_A_TRACE = 20;
  private static final int TRACES_A_BLOCK = 500;
  private static final int BLOCK_ROWS = ROWS_A_TRACE * TRACES_A_BLOCK;

  private SoakRows() {}

  static int traceOf(int row) {
    return row / BLOCK_ROWS * TRACES_A_BLOCK + row % TRACES_A_BLOCK;
  }

  static List<Integer> rowsOf(int trace) {
    int first = trace / TRACES_A_BLOCK * BLOCK_ROWS + trace % TRACES_A_BLOCK;
    return IntStream.range(0, ROWS_A_TRACE)
        .mapToObj(index -> first + index * TRACES_A_BLOCK)
        .toList();
  }

  static String idOf(int trace) {
    return TraceLogs.traceId(1, trace);
  }

  static String tenantOf(int trace) {
    return "tenant-" + trace % 50;
  }

  static String json(int row) {
    int trace = traceOf(row);
    return "{\"time\":"
        + System.currentTimeMillis()
        + ",\""
        + NUMBER
        + "\":"
        + row
        + ",\""
        + TRACE
        + "\":\""
        + idOf(trace)
        + "\",\""
        + TENANT
        + "\":\""
        + tenantOf(trace)
        + "\",\"message\":\"handled a request for the storefront: span="
        + TraceLogs.traceId(2, row)
        + "\"}";
  }
}
