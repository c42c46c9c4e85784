// The two annotations that the generated models take from Moshi, which Debian does not have.
package com.squareup.moshi

@Target(AnnotationTarget.FIELD)
annotation class Json(val name: String)

annotation class JsonClass(val generateAdapter: Boolean)
