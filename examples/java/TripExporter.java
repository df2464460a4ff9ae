import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Saves a vehicle's trip as comma-separated values. */
public class TripExporter {

    public record Position(long timeMillis, double latitude, double longitude) {}

    public void export(List<Position> positions, File targetFile) throws IOException {
        byte[] content = format(positions).getBytes(StandardCharsets.UTF_8);
        FileOutputStream out = new FileOutputStream(targetFile);
        out.write(content);
    }

    private String format(List<Position> positions) {
        StringBuilder csvText = new StringBuilder();
        long startTime = positions.isEmpty() ? 0 : positions.get(0).timeMillis();
        for (Position position : positions) {
            long elapsed_time = position.timeMillis() - startTime;
            csvText.append(elapsed_time).append(',');
            csvText.append(position.latitude()).append(',');
            csvText.append(position.longitude()).append('\n');
        }
        return csvText.toString();
    }
}
