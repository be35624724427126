/* strtod and snprintf would take most of a run's time. Numbers of everyday size go through 128-bit
 * integers instead, in which the conversion is exact; the C library does the rest. */
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { LONGEST_NUMBER = 2000, MOST_DIGITS = 19, MOST_PLACES = 27 };

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;

/* 5^MOST_PLACES is the last that fits. */
static uint64_t power_of_five(int exponent) {
    static const uint64_t low[] = {1, 5, 25, 125, 625, 3125, 15625, 78125};
    static const uint64_t high[] = {1, 390625, 152587890625, 59604644775390625};
    return low[exponent & 7] * high[exponent >> 3];
}

static double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* digits / 10^places. The quotient has over 60 bits, and its last tells whether there was a
 * remainder, so converting it rounds as the true value would. */
static bool divide_exactly(uint64_t digits, int places, precision to, double *value) {
    if (digits == 0 || places < 0 || places > MOST_PLACES)
        return false;
    uint64_t divisor = power_of_five(places);
    if (to == PRECISION_F64 && (digits | divisor) >> DBL_MANT_DIG == 0) { /* both are doubles */
        *value = (double)(int64_t)digits / (double)(int64_t)divisor * power_of_two(-places);
        return true;
    }
    int up = __builtin_clzll(digits), down = __builtin_clzll(divisor);
    wide dividend = (wide)(digits << up) << 62;
    divisor <<= down;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    int64_t sticky = (int64_t)(quotient | ((wide)quotient * divisor != dividend));
    double rounded = to == PRECISION_F32 ? (double)(float)sticky : (double)sticky;
    *value = rounded * power_of_two(down - up - 62 - places);
    return true;
}

/* The greatest integer up to n * 5^fives * 2^twos, or strictly below it. It must fit. */
static uint64_t scale(uint64_t n, int fives, int twos, bool strictly) {
    wide product = (wide)n * power_of_five(fives);
    return (uint64_t)(twos < 0 ? (product - strictly) >> -twos : (product << twos) - strictly);
}

/* Finds the shortest digits / 10^places between the midpoints to the value's two neighbours. */
static bool shorten_exactly(double value, precision in, uint64_t *digits, int *places) {
    if (value < 1e-4 || value >= 1e15)
        return false;
    int exponent, bits = in == PRECISION_F32 ? FLT_MANT_DIG : DBL_MANT_DIG;
    double fraction = frexp(value, &exponent);
    uint64_t quarter_ulps = (uint64_t)(fraction * power_of_two(bits + 2));

    /* Start from 18 or 19 digits. The answer lies in (low, high]. */
    *places = 17 - (int)floor((exponent - 1) * 0.30103);
    int twos = exponent - bits - 2 + *places;
    uint64_t low = scale(quarter_ulps - (fraction == 0.5 ? 1 : 2), *places, twos, false);
    uint64_t high = scale(quarter_ulps + 2, *places, twos, true);
    uint64_t middle = scale(quarter_ulps, *places, twos, false);
    bool round_up = false;
    for (; *places > 0 && high / 10 > low / 10; --*places) {
        round_up = middle % 10 >= 5;
        low /= 10, middle /= 10, high /= 10;
    }
    *digits = middle + (middle == low || (round_up && middle < high));
    return true;
}
#else
#define divide_exactly(digits, places, to, value) ((void)(digits), (void)(places), false)
#define shorten_exactly(value, in, digits, places) false
#endif

static double read_back(const char *text, precision to) {
    return to == PRECISION_F32 ? (double)strtof(text, NULL) : strtod(text, NULL);
}

static double convert_slowly(span text, precision to) {
    char copy[LONGEST_NUMBER + 1];
    for (size_t i = 0; i < text.size; i++)
        copy[i] = (char)(text.data[i] == ',' ? '.' : text.data[i]);
    copy[text.size] = '\0';
    return read_back(copy, to);
}

/* Adds a run of digits to *digits, which may wrap, and returns how many there were. */
static int take_digits(span *text, uint64_t *digits) {
    size_t count = 0;
    uint64_t sum = *digits;
    for (; count < text->size && is_digit(text->data[count]); count++)
        sum = sum * 10 + (uint64_t)(text->data[count] - '0');
    *digits = sum;
    *text = span_from(*text, count);
    return (int)count;
}

/* Takes the next character if it is one of the two, and returns it. */
static char take_either(span *text, char one, char other) {
    if (text->size == 0 || (text->data[0] != one && text->data[0] != other))
        return '\0';
    *text = span_from(*text, 1);
    return text->data[-1];
}

bool parse_number(span text, precision to, number *parsed) {
    if (text.size > LONGEST_NUMBER)
        return false;
    bool negative = take_either(&text, '-', '+') == '-';
    span rest = text;
    uint64_t digits = 0, exponent = 0;
    int whole = take_digits(&rest, &digits);
    parsed->mark = take_either(&rest, '.', ',');
    int places = take_digits(&rest, &digits);
    if (whole + places == 0 || (parsed->mark == ',' && places == 0))
        return false;
    parsed->may_group_thousands =
        places == 3 && whole >= 1 && whole <= 3 && text.data[0] != '0' && rest.size == 0;

    bool fits = whole + places <= MOST_DIGITS;
    if (take_either(&rest, 'e', 'E')) {
        int sign = take_either(&rest, '-', '+') == '-' ? -1 : 1;
        int length = take_digits(&rest, &exponent);
        if (length == 0)
            return false;
        fits = fits && length <= 3;
        places -= fits ? sign * (int)exponent : 0;
    }
    if (rest.size)
        return false;

    double magnitude = 0;
    if (!fits || !divide_exactly(digits, places, to, &magnitude))
        magnitude = convert_slowly(text, to);
    parsed->value = negative ? -magnitude : magnitude;
    return true;
}

/* Writes digits / 10^places, from its last digit to its first. */
static char *format_fixed(char *out, uint64_t digits, int places) {
    int count = 1;
    for (uint64_t limit = 10; count < MOST_DIGITS && digits >= limit; limit *= 10)
        count++;
    char *end = out + (count > places ? count : places + 1) + (places > 0), *at = end;
    for (; places > 0; digits /= 10) {
        *--at = (char)('0' + digits % 10);
        if (--places == 0)
            *--at = '.';
    }
    for (; at > out; digits /= 10)
        *--at = (char)('0' + digits % 10);
    return end;
}

char *format_integer(char *out, int64_t value) {
    if (value < 0)
        *out++ = '-';
    return format_fixed(out, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}

char *format_real(char *out, double value, precision in) {
    if (isnan(value))
        return stpcpy(out, "NaN");
    if (signbit(value))
        *out++ = '-';
    value = fabs(value);
    uint64_t digits = 0;
    int places = 0;
    if (value == 0 || shorten_exactly(value, in, &digits, &places))
        return format_fixed(out, digits, places);
    for (int count = in == PRECISION_F32 ? FLT_DIG : DBL_DIG;; count++) {
        int length = snprintf(out, NUMBER_ROOM - 1, "%.*g", count, value);
        if (count == DBL_DECIMAL_DIG || read_back(out, in) == value)
            return out + length;
    }
}

void add_real_cell(cells *to, double value, precision in) {
    char text[NUMBER_ROOM];
    add_cell(to, (span){text, (size_t)(format_real(text, value, in) - text)});
}
