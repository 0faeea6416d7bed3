package io.shardline.served;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.shardline.failure.DamagedStoreException;
import io.shardline.failure.RefusedException;
import io.shardline.http.HttpFailure;
import io.shardline.option.Caller;
import io.shardline.option.OptionValues;
import io.shardline.request.StoreOptions;
import io.shardline.scan.QueryRunner;
import io.shardline.store.Store;
import io.shardline.store.Warehouse;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stores of a warehouse, kept open for their caches while they are in use. */
public final class OpenStores {
  private static final int MOST_OPEN = 4;

  /**
   * How long a name is resolved from the cache, and so how late a drop by another process shows.
   */
  public static final Duration TRUSTED = Duration.ofSeconds(2);

  private final Warehouse warehouse;
  private final Jobs jobs;
  private final List<Consumer<String>> afterDrop = new CopyOnWriteArrayList<>();
  private final Cache<String, QueryRunner> byId =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MOST_OPEN).build();
  private final Cache<String, QueryRunner> byName =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(MOST_OPEN)
          .expireAfterWrite(TRUSTED)
          .build();

  public OpenStores(Warehouse warehouse, Jobs jobs) {
    this.jobs = jobs;
    this.warehouse = warehouse;
  }

  public String location() {
    return warehouse.location();
  }

  public List<String> names() {
    return warehouse.names();
  }

  public QueryRunner open(String name) {
    return byName.get(
        name,
        unused -> {
          Store store = fresh(name);
          return byId.get(
              store.location() + " " + store.snapshot().definition().storeId(),
              id -> new QueryRunner(store));
        });
  }

  /** Opens a store without caching it, so that a single use evicts no other store. */
  public Store fresh(String name) {
    return existing(name, store -> store.find().isPresent());
  }

  /** Describes a store for a list, in which one that cannot be read must not hide the others. */
  public <T> T describe(
      String name, Function<Store, T> readable, Function<RuntimeException, T> unreadable) {
    try {
      return readable.apply(fresh(name));
    } catch (DamagedStoreException | UncheckedIOException | RefusedException | HttpFailure e) {
      return unreadable.apply(e);
    }
  }

  /** The place of a store that need not exist. */
  public Store at(@Nullable String name) {
    return Optional.ofNullable(name)
        .flatMap(warehouse::at)
        .orElseThrow(() -> HttpFailure.invalid(Warehouse.NAME_RULE));
  }

  /** Refuses if the warehouse is no place for another store. */
  public void checkTakesNewStores() {
    warehouse.checkTakesNewStores();
  }

  /** Returns the warnings about the options. */
  public List<String> create(@Nullable String name, Map<String, String> options, Caller caller) {
    Store store = at(name);
    if (store.find().isPresent()) {
      throw HttpFailure.invalid("LogStoreAlreadyExist", "There is a store " + name + " already.");
    }
    checkTakesNewStores();
    OptionValues values = OptionValues.parse(StoreOptions.ALL, options, caller);
    store.create(StoreOptions.request(values, List.of()));
    return values.warnings();
  }

  public void drop(String name) {
    jobs.whileStopped(name, existing(name, store -> store.folder().isStore()).folder()::drop);
    byName.invalidate(name);
    afterDrop.forEach(listener -> listener.accept(name));
  }

  /** Adds a listener that gets the name of each store that this server drops. */
  public void afterDrop(Consumer<String> listener) {
    afterDrop.add(listener);
  }

  private Store existing(String name, Predicate<Store> exists) {
    return warehouse
        .at(name)
        .filter(exists)
        .orElseThrow(
            () -> HttpFailure.notFound("LogStoreNotExist", "There is no store " + name + "."));
  }
}
