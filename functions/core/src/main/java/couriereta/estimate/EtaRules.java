package couriereta.estimate;

import java.time.Duration;

/**
 * The settings of scoring.
 *
 * @param atRiskFrom the chance of being late from which {@code adaptive} flags a delivery
 * @param noEtaWarning a stop without an ETA is at risk from this long before its promise
 * @param doorTime spent at each door whose stops state no service time
 * @param rowTtl how long a row outlives its last write
 */
public record EtaRules(
        Estimator.Kind estimator,
        double urbanFactor,
        double minSpeedKmh,
        RiskBands bands,
        double atRiskFrom,
        Duration noEtaWarning,
        Duration staleAfter,
        Duration lostAfter,
        Duration doorTime,
        Duration rowTtl) {}
