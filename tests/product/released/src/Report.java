import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;

class Report {
    void save(File file, byte[] data) throws IOException {
        FileOutputStream out = new FileOutputStream(file);
        out.write(data);
    }
}
