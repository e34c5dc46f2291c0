package couriereta.estimate;

import java.time.Duration;

/**
 * The settings of scoring.
 *
 * @param doorTime spent at each stop before the next leg
 * @param rowTtl how long a row, or a parked fix, outlives its last write
 */
public record EtaRules(
        Estimator.Kind estimator,
        double urbanFactor,
        double minSpeedKmh,
        RiskBands bands,
        Duration staleAfter,
        Duration lostAfter,
        Duration doorTime,
        Duration rowTtl) {}
