package couriereta.lambda;

import couriereta.estimate.Calibration;
import couriereta.estimate.Scorer;
import couriereta.lambda.dynamo.ModelHistory;
import couriereta.lambda.dynamo.ModelTable;
import couriereta.settings.InvalidSettingException;
import couriereta.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A calibration file that has been read. Its id is the start of its SHA-256, so a file has one id wherever it is used. */
public final class ModelFile {
    private static final int ID_BYTES = 4;

    private final byte[] bytes;
    private final Calibration calibration;
    private final String id;

    private ModelFile(byte[] bytes, Calibration calibration) {
        this.bytes = bytes;
        this.calibration = calibration;
        try {
            id = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, ID_BYTES);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** One that cannot be used is an {@link InvalidSettingException}. */
    public static ModelFile read(Path file) {
        return of(file, CalibrationFile.read(file));
    }

    /** The one that {@code ETA_CALIBRATION} names, if any. */
    public static @Nullable ModelFile deployed(Settings settings) {
        String name = settings.calibration();
        if (name.isEmpty()) {
            return null;
        }
        Calibration calibration = CalibrationFile.load(name);
        return of(Path.of(name), calibration);
    }

    /** With the file that {@code ETA_CALIBRATION} names, if any. */
    public static Scorer deployedScorer(Settings settings) {
        ModelFile file = deployed(settings);
        return file == null ? new Scorer(settings.eta(), Calibration.NONE) : file.scorer(settings);
    }

    /** One that is missing or cannot be used is an {@link IllegalArgumentException}. */
    public static ModelFile published(ModelTable table, ModelHistory.Entry entry) {
        byte[] bytes = table.file(entry);
        ModelFile file = new ModelFile(bytes, CalibrationFile.parse(bytes));
        if (!file.id.equals(entry.id())) {
            throw new IllegalArgumentException("its file is not the one that was published");
        }
        return file;
    }

    private static ModelFile of(Path file, Calibration calibration) {
        try {
            return new ModelFile(Files.readAllBytes(file), calibration);
        } catch (IOException e) {
            throw new InvalidSettingException("calibration " + file + ": cannot read it: " + e.getMessage());
        }
    }

    public String id() {
        return id;
    }

    /** Where it came from, in its own words; empty if it does not say. */
    public String about() {
        return CalibrationFile.about(bytes);
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    Scorer scorer(Settings settings) {
        return new Scorer(settings.eta(), calibration, id);
    }
}
