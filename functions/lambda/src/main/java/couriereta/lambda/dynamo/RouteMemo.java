package couriereta.lambda.dynamo;

import couriereta.route.Route;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes routes, and keeps each for as long as its stored bytes stay the same. Every batch reads a route, and few find it changed. */
public final class RouteMemo implements RouteDecoder {
    /** Of stored bytes: the routes of about 1,500 vans. They take five times as much in the heap. */
    private static final int MOST_BYTES = 16 << 20;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Entry(byte[] stops, byte @Nullable [] past, Route route) {
        int size() {
            return stops.length + (past == null ? 0 : past.length);
        }
    }

    private final int mostBytes;
    private final Map<String, Entry> entries = new HashMap<>();
    private int bytes;

    /** For an instance that reads the same couriers again and again. */
    public RouteMemo() {
        this(MOST_BYTES);
    }

    RouteMemo(int mostBytes) {
        this.mostBytes = mostBytes;
    }

    @Override
    public synchronized Route decode(String courierId, byte[] stops, byte @Nullable [] past) {
        Entry known = entries.get(courierId);
        if (known != null && Arrays.equals(known.stops(), stops) && Arrays.equals(known.past(), past)) {
            return known.route();
        }
        Entry fresh = new Entry(stops, past, ANEW.decode(courierId, stops, past));
        entries.put(courierId, fresh);
        bytes += fresh.size() - (known == null ? 0 : known.size());
        if (bytes > mostBytes) {
            entries.clear();
            bytes = 0;
        }
        return fresh.route();
    }
}
