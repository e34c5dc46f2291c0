package couriereta.training;

/**
 * All that {@code evaluate} or {@code calibrate} tells people, on the terminal and on the page.
 *
 * @param summary what the recording held
 */
record Findings(Conclusion conclusion, String summary, Comparison comparison, ShiftComparison shifts) {
    String toText() {
        return "%s%n%n%s%n%s%n%n%s%n%s%n%n%s"
                .formatted(
                        conclusion.toText(),
                        summary,
                        comparison.describe(),
                        comparison.toText(),
                        shifts.describe(),
                        shifts.toText());
    }
}
