package couriereta.replay;

import java.time.Duration;
import java.util.function.Consumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Shows on stderr how far a run has got, and the time left. */
public final class Progress {
    private static final int WIDTH = 78;
    private static final int TERMINAL_MILLIS = 500;

    /** Seldom enough that a short run logs nothing. */
    private static final Duration LOG_EVERY = Duration.ofSeconds(30);

    private Progress() {}

    /** On a terminal, a bar that is wiped at the end; elsewhere, a line now and then. */
    @SuppressWarnings("SystemConsoleNull") // The launcher's jdk.console keeps that meaning on every JDK.
    public static ProgressBar of(String task, long steps) {
        Consumer<String> show = System.console() == null ? new Log() : bar -> System.err.print("\r" + bar + "\r");
        return new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(steps)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(TERMINAL_MILLIS)
                .setConsumer(new DelegatingProgressBarConsumer(show, WIDTH))
                .clearDisplayOnFinish()
                .build();
    }

    private static final class Log implements Consumer<String> {
        private long dueNanos = System.nanoTime() + LOG_EVERY.toNanos();

        @Override
        public void accept(String bar) {
            if (System.nanoTime() - dueNanos >= 0 && !bar.isBlank()) {
                dueNanos += LOG_EVERY.toNanos();
                System.err.println(bar.strip());
            }
        }
    }
}
