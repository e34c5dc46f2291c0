package couriereta.testing;

import couriereta.memory.MemoryStores;
import couriereta.pipeline.Stores;

class MemoryStoresTest extends StoresContract {
    @Override
    protected Stores newStores() {
        return new MemoryStores().stores();
    }
}
