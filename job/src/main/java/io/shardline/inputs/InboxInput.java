package io.shardline.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.checkpoint.FollowPosition;
import io.shardline.formats.Decoding;
import io.shardline.formats.FormatRules;
import io.shardline.received.Segment;
import io.shardline.store.Store;
import java.util.HashMap;
import org.apache.flink.api.common.functions.Partitioner;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The requests that servers have put into the store's inbox. */
public record InboxInput(String store, FormatRules rules) implements Input {
  /** How a command names it. */
  public static final String URL = "inbox://";

  /** Adds nothing, because a sample may refuse a run, and these requests have been acknowledged. */
  @Override
  public void sample(Sampling sampling) {}

  @Override
  public SingleOutputStreamOperator<Piece> read(
      StreamExecutionEnvironment flink, String uidPrefix) {
    return sourceOf(store, new Decoding(rules, UTF_8.name(), false))
        .addTo(flink, "read inbox", uidPrefix + "read-inbox");
  }

  /** One router gets all requests of a server, so that they keep their order. */
  @Override
  public DataStream<Piece> distribute(DataStream<Piece> pieces, boolean inOrder) {
    return pieces.partitionCustom(new InTurn(), InboxInput::serverOf);
  }

  private static ContinuousSource sourceOf(String store, Decoding decoding) {
    return new ContinuousSource(
        FollowPosition.NOWHERE, unused -> new InboxReading(Store.at(store), decoding.ofMessages()));
  }

  private static String serverOf(Piece piece) {
    if (piece instanceof RequestCount count) {
      return Segment.serverOf(count.input());
    }
    return Segment.serverOf(
        piece instanceof Chunk chunk
            ? chunk.reached().input()
            : ((SourceNotice) piece).offsetUpdates().get(0).input());
  }

  /** Gives each new server the next router. A hash would often put two of a few on the same. */
  private static final class InTurn implements Partitioner<String> {
    private static final long serialVersionUID = 1L;
    private final HashMap<String, Integer> turns = new HashMap<>();

    @Override
    public int partition(String server, int routers) {
      return turns.computeIfAbsent(server, unused -> turns.size()) % routers;
    }
  }
}
