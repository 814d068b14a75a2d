// Correct. The cave is an object that plays one move at a time.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Escape {
    private enum State { FREE, STUCK, BURNT }

    private final int size;
    private final char[][] cave;
    private int row;
    private int column;
    private State state = State.FREE;

    private Escape(BufferedReader input) throws IOException {
        size = Integer.parseInt(input.readLine());
        cave = new char[size + 2][];
        for (int r = 0; r < cave.length; r++) {
            String line = input.readLine();
            if (line.indexOf('A') >= 0) {
                row = r;
                column = line.indexOf('A');
            }
            cave[r] = line.replace('A', ' ').toCharArray();
        }
    }

    private void play(char key) {
        if (state == State.STUCK) {
            state = State.FREE;
            return;
        }
        int r = row;
        int c = column;
        if (key == 'w') r = r == 1 ? size : r - 1;
        if (key == 's') r = r == size ? 1 : r + 1;
        if (key == 'a') c = c == 1 ? size : c - 1;
        if (key == 'd') c = c == size ? 1 : c + 1;
        if (cave[r][c] == '#') return;
        row = r;
        column = c;
        if (cave[r][c] == '@') state = State.STUCK;
        if (cave[r][c] == '$') state = State.BURNT;
    }

    private void draw(StringBuilder output) {
        for (int r = 0; r < cave.length; r++) {
            int lineStart = output.length();
            output.append(cave[r]).append('\n');
            if (r == row) output.setCharAt(lineStart + column, 'A');
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        Escape game = new Escape(input);
        StringBuilder output = new StringBuilder();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            game.play(line.charAt(0));
            if (game.state == State.BURNT) {
                output.append("Game Over!\n");
                break;
            }
            game.draw(output);
        }
        System.out.print(output);
    }
}
