import static org.junit.jupiter.api.Assertions.*;
import static org.mockito.Mockito.*;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MocksTest {
    static class Prices {
        int of(String item) {
            throw new IllegalStateException("no database");
        }

        int total(List<String> items) {
            return items.stream().mapToInt(this::of).sum();
        }
    }

    @Test
    void compiledCodeCallsAMockedMethod() {
        Prices prices = mock(Prices.class);
        when(prices.of(startsWith("tea"))).thenReturn(3, 4);
        when(prices.total(anyList())).thenCallRealMethod();
        assertEquals(7, prices.total(List.of("tea", "teapot", "cup")));
        verify(prices, times(3)).of(anyString());
    }

    @Test
    void aMockOfAnInterfaceThrows() {
        Runnable task = mock(Runnable.class);
        doThrow(new ArithmeticException()).when(task).run();
        assertThrows(ArithmeticException.class, task::run);
    }

    @Test
    void aSpyKeepsItsState() {
        List<String> list = spy(new ArrayList<>() {});
        list.add("one");
        assertEquals("[one]", list.toString());
        verify(list).add("one");
    }
}
