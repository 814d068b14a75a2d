// The track is a StringBuilder, with an empty cell beyond each end.
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.StringTokenizer;

public class Zuma {
    private static final char EMPTY = '.';

    private final int length;
    private final StringBuilder track = new StringBuilder();

    private Zuma(int length, String balls) {
        this.length = length;
        track.append(EMPTY).append(balls);
        while (track.length() < length + 2) track.append(EMPTY);
    }

    private boolean hasBall(int cell) {
        return track.charAt(cell) != EMPTY;
    }

    /** Returns the cell of the leftmost ball, or length + 1 if there is none. */
    private int firstBall() {
        int cell = 1;
        while (cell <= length && !hasBall(cell)) cell++;
        return cell;
    }

    /** Puts a ball (or a gap) on a cell; the next gap to the right makes the room. */
    private void insert(int cell, char ball) {
        track.deleteCharAt(track.indexOf(String.valueOf(EMPTY), cell)).insert(cell, ball);
    }

    /** Returns the first cell past a ball's run, in direction -1 or +1. */
    private int beyondRun(int cell, int direction) {
        char colour = track.charAt(cell);
        while (track.charAt(cell) == colour) cell += direction;
        return cell;
    }

    /** Empties the cells between left and right, and cascades. */
    private void clearBetween(int left, int right) {
        for (int cell = left + 1; cell < right; cell++) track.setCharAt(cell, EMPTY);
        if (!hasBall(left) || track.charAt(left) != track.charAt(right)) return;
        int nextLeft = beyondRun(left, -1);
        int nextRight = beyondRun(right, +1);
        if ((left - nextLeft) + (nextRight - right) >= 3) clearBetween(nextLeft, nextRight);
    }

    private void shoot(char colour, int cell) {
        boolean inRun = track.charAt(cell - 1) == colour || track.charAt(cell + 1) == colour;
        if (track.charAt(cell) == colour && inRun) {
            clearBetween(beyondRun(cell, -1), beyondRun(cell, +1));
        } else if (hasBall(cell - 1) || hasBall(cell) || hasBall(cell + 1)) {
            insert(cell, colour);
        }
    }

    private String play(int shots, StringTokenizer words) {
        for (int turn = 1; turn <= shots; turn++) {
            char colour = words.nextToken().charAt(0);
            int cell = Integer.parseInt(words.nextToken());
            insert(firstBall(), EMPTY);
            if (!hasBall(length)) shoot(colour, cell);
            if (hasBall(length)) return "-1\n" + turn + "\n";
            if (firstBall() > length) return "0\n" + turn + "\n";
        }
        return "1\n" + track.substring(1, length + 1) + "\n";
    }

    public static void main(String[] args) throws IOException {
        StringTokenizer words = new StringTokenizer(new String(Files.readAllBytes(Paths.get(args[0]))));
        int length = Integer.parseInt(words.nextToken());
        words.nextToken(); // The second line shows how many balls there are.
        int shots = Integer.parseInt(words.nextToken());
        Zuma game = new Zuma(length, words.nextToken());
        Files.write(Paths.get(args[1]), game.play(shots, words).getBytes());
    }
}
