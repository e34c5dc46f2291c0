package couriereta.text;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decimal numbers to and from text. */
public final class Numbers {
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(\\d{1,40}([.,]\\d{0,60})?|[.,]\\d{1,60})([eE][+-]?\\d{1,3})?");

    private static final Pattern EXPONENTIAL = Pattern.compile("\\d[.,](\\d+)([eE])\\+\\d+");
    private static final int DIGITS_OF_PRINTF = 6;

    private Numbers() {}

    /** Reads a number with a decimal point or comma; null for anything else. */
    public static @Nullable BigDecimal parse(String text) {
        return DECIMAL.matcher(text).matches() ? new BigDecimal(text.replace(',', '.')) : null;
    }

    /**
     * Whether this is a long number as a spreadsheet or {@code %g} cuts it short: {@code 1.77314E+12}. Other tools write
     * an exponent too, but in lower case and with every digit that is not 0.
     *
     * @param digitsNeeded the significant digits that would be enough
     */
    public static boolean looksRounded(String text, int digitsNeeded) {
        Matcher number = EXPONENTIAL.matcher(text);
        if (!number.matches()) {
            return false;
        }
        int digits = 1 + number.group(1).length();
        return digits < digitsNeeded && (number.group(2).equals("E") || digits <= DIGITS_OF_PRINTF);
    }

    /** With exactly this many decimals. */
    public static String fixed(double value, int decimals) {
        return BigDecimal.valueOf(Math.round(value * Math.pow(10, decimals)), decimals)
                .toPlainString();
    }

    /** For messages: at most three decimals, and no trailing zeros. */
    public static String brief(double value) {
        return Math.abs(value) < 1e12
                ? BigDecimal.valueOf(Math.round(value * 1000), 3)
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(value);
    }
}
