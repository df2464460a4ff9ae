import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

class GuardedStore {
    private final Lock lock = new ReentrantLock();
    void save(Path path, byte[] bytes) throws IOException {
        lock.lock();
        Files.write(path, bytes);
        lock.unlock();
    }
}
