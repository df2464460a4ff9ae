"""The two completion examples of the Big Code lecture, with the shipped weights.

python -m benchmarks.lecture
"""

from naturalize.languages import parse
from naturalize.resources import shipped
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.store import ModelStore
from naturalize.tools.complete.completion import complete

SMS = """
import android.telephony.SmsManager;
import java.util.ArrayList;
class Example {
    void send(String message) {
        SmsManager smsMgr = SmsManager.getDefault();
        int length = message.length();
        if (length > MAX_SMS_MESSAGE_LENGTH) {
            ArrayList<String> list = smsMgr.divideMessage(message);
            /*? smsMgr, list */
        } else {
            /*? smsMgr, message */
        }
    }
}
"""
CAMERA = """
import android.hardware.Camera;
import android.media.MediaRecorder;
class Example {
    void record() throws Exception {
        Camera camera = Camera.open();
        camera.setDisplayOrientation(90);
        /*? camera */
        MediaRecorder rec = new MediaRecorder();
        /*? rec, camera */
        rec.setAudioSource(MediaRecorder.AudioSource.MIC);
        rec.setVideoSource(MediaRecorder.VideoSource.DEFAULT);
        rec.setOutputFormat(MediaRecorder.OutputFormat.MPEG_4);
        /*? rec */
        rec.setOutputFile("file.mp4");
    }
}
"""
ANSWERS = {
    SMS: ("sendMultipartTextMessage", "sendTextMessage"),
    CAMERA: ("unlock", "setCamera", "setAudioEncoder setVideoEncoder"),
}


def main() -> None:
    model = CallModel.load(ModelStore(shipped("models")), "java")
    print("| the lecture's answer | rank | first candidate |\n| --- | --- | --- |")
    for source, answers in ANSWERS.items():
        holes = complete(parse(source.encode(), "java"), model)
        for hole, answer in zip(holes, answers, strict=True):
            ranked = [" ".join(candidate.calls) for candidate in hole.candidates]
            rank = ranked.index(answer) + 1 if answer in ranked else "none"
            first = hole.candidates[0].code if ranked else "no candidate"
            print(f"| `{answer}` | {rank} | `{first}` |")


if __name__ == "__main__":
    main()
