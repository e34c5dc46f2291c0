package couriereta.testing;

import couriereta.pipeline.Stores;

class MemoryStoresTest extends StoresContract {
    @Override
    protected Stores newStores() {
        return new MemoryStores().stores();
    }
}
