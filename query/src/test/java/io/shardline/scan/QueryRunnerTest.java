package io.shardline.scan;

import static io.shardline.testing.LogRecord.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.deadline.Deadline;
import io.shardline.lookup.Lookup;
import io.shardline.maintenance.Maintenance;
import io.shardline.predicate.Condition;
import io.shardline.testing.TestStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryRunnerTest {
  @Test
  void theIndexesOfReplacedFilesLeaveTheCache(@TempDir Path folder) {
    TestStore logs = new TestStore(folder, 1, List.of(), "id:STRING");
    QueryRunner queries = new QueryRunner(logs.store());
    for (int commit = 0; commit < 40; commit++) {
      logs.write(at(commit, "id", "row-" + commit));
    }
    assertThat(cachedAfterReadingAll(queries)).isEqualTo(40);

    Maintenance.compact(logs.store());

    assertThat(cachedAfterReadingAll(queries)).isEqualTo(1);
  }

  private static int cachedAfterReadingAll(QueryRunner queries) {
    new Lookup(queries).find(Condition.always(), Scan.NO_LIMIT, match -> {});
    return queries.run(
        queries.store().snapshot(), Deadline.none(), run -> run.context().files().cachedIndexes());
  }
}
