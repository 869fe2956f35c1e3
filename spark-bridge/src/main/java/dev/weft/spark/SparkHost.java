package dev.weft.spark;

import static java.util.Objects.requireNonNull;

import dev.weft.HostResource;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * A program's own Spark context, for an engine to run its Spark loops on. The engine never stops it.
 *
 * <pre>{@code
 * Weft weft = Weft.builder().use(SparkHost.of(context)).build();
 * }</pre>
 */
public final class SparkHost implements HostResource {
    private final JavaSparkContext context;

    private SparkHost(JavaSparkContext context) {
        this.context = context;
    }

    public static SparkHost of(JavaSparkContext context) {
        return new SparkHost(requireNonNull(context));
    }

    public static @Nullable JavaSparkContext among(List<Object> hostObjects) {
        JavaSparkContext last = null;
        for (Object object : hostObjects) {
            last = object instanceof SparkHost host ? host.context : last;
        }
        return last;
    }
}
