package couriereta.training;

import couriereta.advance.Cores;
import couriereta.estimate.Scorer;
import couriereta.warnings.WarningLog;
import java.util.Collection;
import java.util.List;

/** A scorer of which only the warnings are wanted. They need no truth, so it can be played before that is known. */
record Alternative(Scorer scorer, WarningLog log) {
    Alternative(Scorer scorer) {
        this(scorer, new WarningLog());
    }

    /** To be played side by side. */
    static List<Dispatcher> dispatchers(Collection<Alternative> all, Playback playback) {
        return all.stream()
                .map(one -> {
                    Dispatcher dispatcher =
                            new Dispatcher(playback, one.scorer, all.size() == 1 ? Cores.ALL : Cores.ONE);
                    dispatcher.listen(one.log);
                    return dispatcher;
                })
                .toList();
    }
}
