package couriereta.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.lambda.mapping.DeliveryMapping;
import couriereta.lambda.mapping.MappingFile;
import couriereta.recording.DeliveriesFile;
import couriereta.recording.DeliverySpan;
import couriereta.recording.ExportSample;
import couriereta.settings.InvalidSettingException;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The orders that are checked. An export with headings of its own is read by a draft, so that one run finds all there is to mend.
 *
 * @param spans null if not even the draft reads them
 * @param finding why there is a draft
 */
record CheckedOrders(
        @Nullable List<DeliverySpan> spans,
        @Nullable Finding finding,
        @Nullable String draft) {
    private static final String KIND = "own_columns";

    static CheckedOrders of(List<DeliverySpan> spans) {
        return new CheckedOrders(spans, null, null);
    }

    static CheckedOrders read(Path path, Sample sample, Settings settings, PrintWriter err) {
        boolean mapped = !MappingFile.load(settings.mapping()).deliveries().equals(DeliveryMapping.NONE);
        ExportSample export = mapped ? null : ExportSample.read(path).orElse(null);
        if (export == null) {
            return of(DeliveriesFile.read(path, settings, err));
        }
        DraftDeliveries draft = new DraftDeliveries(export, sample);
        try {
            List<DeliverySpan> spans = DeliveriesFile.read(path, settings, err);
            return draft.addsMuch()
                    ? new CheckedOrders(
                            spans,
                            Finding.of(
                                    KIND,
                                    false,
                                    "The deliveries seem to name their couriers, or say how they ended, in words that are not read. `courier-eta check` drafts a mapping for them."),
                            draft.toYaml())
                    : of(spans);
        } catch (UsageException unreadable) {
            if (!DraftDeliveries.isNeededFor(export)) {
                throw unreadable;
            }
            return byDraft(path, draft, settings, err);
        }
    }

    private static CheckedOrders byDraft(Path path, DraftDeliveries draft, Settings settings, PrintWriter err) {
        String yaml = draft.toYaml();
        List<DeliverySpan> spans = null;
        String rest;
        if (draft.missing().isEmpty()) {
            try {
                DeliveryMapping mapping =
                        MappingFile.parse(yaml.getBytes(UTF_8), "the draft").deliveries();
                spans = DeliveriesFile.read(path, mapping, settings.statedZone(), err);
                rest = "The figures here go by that draft.";
            } catch (UsageException | InvalidSettingException still) {
                rest = "With that draft, this is left to mend: " + still.getMessage();
            }
        } else {
            rest = "No column was found for " + String.join(", ", draft.missing()) + ".";
        }
        return new CheckedOrders(
                spans,
                Finding.of(
                        KIND,
                        true,
                        "The deliveries have headings of their own. They need a mapping (--mapping, ETA_MAPPING), which `courier-eta check` drafts. %s",
                        rest),
                yaml);
    }
}
