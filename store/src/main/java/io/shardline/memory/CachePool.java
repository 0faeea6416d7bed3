package io.shardline.memory;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Caches that share one limit in bytes. Caffeine only chooses what to evict, and refers to the
 * entries weakly, so a cache that is no longer used is collected with all its values. Thread-safe.
 */
public final class CachePool {
  private final Cache<Entry<?, ?>, Integer> weights;

  public CachePool(long bytes) {
    weights =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .weakKeys()
            .maximumWeight(bytes)
            .<Entry<?, ?>, Integer>weigher((entry, weight) -> weight)
            .evictionListener(CachePool::evict)
            .build();
  }

  /** The weigher estimates the bytes of heap that a value takes. */
  public <K, V> PooledCache<K, V> newCache(ToLongFunction<V> weigher) {
    return new PooledCache<>(weigher);
  }

  void resize(long bytes) {
    weights.policy().eviction().orElseThrow().setMaximum(bytes);
  }

  private static void evict(
      @Nullable Entry<?, ?> entry, @Nullable Integer weight, RemovalCause cause) {
    if (entry != null) {
      entry.owner.remove(entry.key, entry);
    }
  }

  /** One cache of the pool. */
  public final class PooledCache<K, V> {
    private final Map<K, Entry<K, V>> entries = new ConcurrentHashMap<>();
    private final ToLongFunction<V> weigher;

    private PooledCache(ToLongFunction<V> weigher) {
      this.weigher = weigher;
    }

    public @Nullable V getIfPresent(K key) {
      Entry<K, V> entry = entries.get(key);
      return entry == null || weights.getIfPresent(entry) == null ? null : entry.value;
    }

    /** Unlike a read, this does not count as a use of the entry. */
    public boolean has(K key) {
      return entries.containsKey(key);
    }

    /** Threads that ask for the same key at once share one load. */
    public V get(K key, Function<K, V> loader) {
      Entry<K, V> entry = entries.computeIfAbsent(key, absent -> new Entry<>(entries, key));
      V value;
      try {
        value = entry.load(loader);
      } catch (RuntimeException e) {
        // It has no weight, so it would never be evicted.
        entries.remove(key, entry);
        throw e;
      }
      if (weights.getIfPresent(entry) == null) {
        weights.put(entry, (int) Math.min(Integer.MAX_VALUE, weigher.applyAsLong(value)));
      }
      return value;
    }

    public void put(K key, V value) {
      get(key, absent -> value);
    }

    public int size() {
      return entries.size();
    }

    public void retainAll(Set<K> keys) {
      for (Entry<K, V> entry : List.copyOf(entries.values())) {
        if (!keys.contains(entry.key)) {
          entries.remove(entry.key, entry);
          weights.invalidate(entry);
        }
      }
    }
  }

  private static final class Entry<K, V> {
    final Map<K, Entry<K, V>> owner;
    final K key;
    volatile @Nullable V value;

    Entry(Map<K, Entry<K, V>> owner, K key) {
      this.owner = owner;
      this.key = key;
    }

    /** Not under the map's lock, because an eviction would then wait for the storage. */
    synchronized V load(Function<K, V> loader) {
      V loaded = value == null ? loader.apply(key) : value;
      value = loaded;
      return loaded;
    }
  }
}
