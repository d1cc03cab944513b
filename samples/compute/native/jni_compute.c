#include <jni.h>

#include "algorithms.h"

JNIEXPORT void JNICALL Java_sample_Compute_00024Jni_sort(JNIEnv *env, jclass cls, jintArray values)
{
    jsize count = (*env)->GetArrayLength(env, values);
    jint *elements = (*env)->GetPrimitiveArrayCritical(env, values, NULL);
    sort(elements, count);
    (*env)->ReleasePrimitiveArrayCritical(env, values, elements, 0);
}

JNIEXPORT void JNICALL Java_sample_Compute_00024Jni_transform(JNIEnv *env, jclass cls, jdoubleArray points)
{
    jsize length = (*env)->GetArrayLength(env, points);
    jdouble *elements = (*env)->GetPrimitiveArrayCritical(env, points, NULL);
    transform(elements, length);
    (*env)->ReleasePrimitiveArrayCritical(env, points, elements, 0);
}
