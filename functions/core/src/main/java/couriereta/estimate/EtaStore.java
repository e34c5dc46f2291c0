package couriereta.estimate;

import couriereta.text.Found;
import couriereta.text.Shard;
import java.util.List;
import java.util.Set;

/** The rows that dispatchers read. */
public interface EtaStore {

    /** What a write may find in its place. */
    enum Over {
        /** A row that it {@linkplain EtaRow#mayReplace may replace}. One that watch has removed stays removed. */
        OLDER_ROW,
        NOTHING_OR_OLDER_ROW,
        /** For a row that has lost its ETA, though its delivery has not changed. */
        SAME_REVISION,
        /** For a row that cannot be read. */
        ANY_ROW
    }

    record Write(EtaRow row, Over over) {}

    /** Those of the deliveries that have a row. */
    Found<EtaRow> find(Set<String> deliveryIds);

    Found<EtaRow> scan(Shard shard);

    default Found<EtaRow> scan() {
        return scan(Shard.WHOLE);
    }

    /** The ids of the at-risk rows that are furthest over their promise, in these zones or, without any, in all. It may lag the rows. */
    Set<String> worst(Set<String> zones, int most);

    /** Returns the writes that were refused. */
    List<Write> putIfNewer(List<Write> writes);

    void deleteAll(List<String> deliveryIds);
}
