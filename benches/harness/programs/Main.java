import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        in.readLine();
        int sum = 0;
        for (String word : in.readLine().trim().split(" ")) {
            sum += Integer.parseInt(word);
        }
        System.out.println(sum);
    }
}
