package io.shardline.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The checks on generated logs and traces, which are awkward in the ways that real ones are. */
class MadeUpDataTest extends DataSetChecks {
  private static final long SEED = 1;

  @Override
  DataSet dataSet(Path folder) throws IOException {
    MadeUpTraces traces = new MadeUpTraces(SEED);
    Path systems = folder.resolve("systems");
    traces.writeTo(systems);
    MadeUpJson json = new MadeUpJson(SEED, folder);
    return new DataSet(
        systems,
        List.of(MadeUpTraces.DEEP),
        MadeUpTraces.INCIDENT,
        List.of(json.otlp()),
        List.of(json.bulkExport(), json.accessLog()));
  }
}
