package couriereta.infra;

import software.amazon.awscdk.services.cloudwatch.ComparisonOperator;
import software.amazon.awscdk.services.cloudwatch.IMetric;
import software.amazon.awscdk.services.cloudwatch.TreatMissingData;

/** When an alarm rings. Unless told otherwise: in 3 of the last 5 minutes, and never for want of data. */
record Trigger(
        IMetric metric,
        ComparisonOperator comparison,
        int threshold,
        int periods,
        int ofPeriods,
        TreatMissingData missing) {

    static Trigger any(IMetric metric) {
        return reaching(metric, 1);
    }

    static Trigger none(IMetric metric) {
        return of(metric, ComparisonOperator.LESS_THAN_THRESHOLD, 1);
    }

    static Trigger reaching(IMetric metric, int threshold) {
        return of(metric, ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD, threshold);
    }

    static Trigger over(IMetric metric, int threshold) {
        return of(metric, ComparisonOperator.GREATER_THAN_THRESHOLD, threshold);
    }

    private static Trigger of(IMetric metric, ComparisonOperator comparison, int threshold) {
        return new Trigger(metric, comparison, threshold, 3, 5, TreatMissingData.NOT_BREACHING);
    }

    Trigger inMinutes(int some, int ofLast) {
        return new Trigger(metric, comparison, threshold, some, ofLast, missing);
    }

    /** For a metric that goes by the day. */
    Trigger onDays(int some, int ofLast) {
        return inMinutes(some, ofLast);
    }

    Trigger withoutData(TreatMissingData treatment) {
        return new Trigger(metric, comparison, threshold, periods, ofPeriods, treatment);
    }
}
