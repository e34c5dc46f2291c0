package couriereta.board;

import couriereta.local.LocalDynamo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** One DynamoDB for a class of tests, and a new board on empty tables for each. */
abstract class SceneFixture {
    static LocalDynamo dynamo;

    Scene scene;

    @BeforeAll
    static void startDynamo() {
        dynamo = LocalDynamo.start(Scene.SETTINGS);
    }

    @AfterAll
    static void stopDynamo() {
        dynamo.close();
    }

    @BeforeEach
    void startBoard() {
        dynamo.resume();
        dynamo.clear();
        scene = new Scene(dynamo);
    }

    @AfterEach
    void stopBoard() {
        scene.close();
    }
}
