package couriereta.testing;

import couriereta.advance.Stores;
import couriereta.memory.MemoryStores;

class MemoryStoresTest extends StoresContract {
    @Override
    protected Stores newStores() {
        return new MemoryStores().stores();
    }
}
