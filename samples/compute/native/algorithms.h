/* The same steps as in Compute.java. */
#include <math.h>
#include <stdint.h>

static void sort(int32_t *values, int count)
{
    for (int start = count / 2, end = count; end > 1;) {
        int32_t value;
        if (start > 0) {
            value = values[--start];
        } else {
            value = values[--end];
            values[end] = values[0];
        }
        int hole = start;
        for (int child; (child = 2 * hole + 1) < end; hole = child) {
            if (child + 1 < end && values[child + 1] > values[child]) child++;
            if (values[child] <= value) break;
            values[hole] = values[child];
        }
        values[hole] = value;
    }
}

static void transform(double *points, int length)
{
    double step_real = -1, step_imaginary = 0, steps[64];
    for (int level = 0; 2 << level < length; level++) {
        steps[2 * level] = step_real;
        steps[2 * level + 1] = step_imaginary;
        step_imaginary = -sqrt((1 - step_real) / 2);
        step_real = sqrt((1 + step_real) / 2);
    }
    for (int half = length / 2, level = __builtin_ctz(half) - 1; half >= 2; half /= 2, level--) {
        for (int start = 0; start < length; start += 2 * half) {
            double real = 1, imaginary = 0;
            for (int low = start, high = start + half; low < start + half; low += 2, high += 2) {
                double x = points[low] - points[high], y = points[low + 1] - points[high + 1];
                points[low] += points[high];
                points[low + 1] += points[high + 1];
                points[high] = x * real - y * imaginary;
                points[high + 1] = x * imaginary + y * real;
                double next = real * steps[2 * level] - imaginary * steps[2 * level + 1];
                imaginary = real * steps[2 * level + 1] + imaginary * steps[2 * level];
                real = next;
            }
        }
    }
}
