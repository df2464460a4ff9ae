import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;

class Quiet {
    @SuppressWarnings("naturalize:missing-call")
    void save(File file, byte[] data) throws IOException {
        FileOutputStream out = new FileOutputStream(file);
        out.write(data);
    }
}
